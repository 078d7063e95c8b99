"""A student's written work for a page: each question's answer, and their other documents.

All HTML here is safe to put in a page. Wrap it in `class="writing"`, and allow `img-src data:`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from markupsafe import Markup

from rlgrade import written
from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.pages.markdown import MEDIA, Pictures, to_html
from rlgrade.staff.classroom.storage import answers, file_kinds, handout

MAX_WRITTEN = 1_000_000  # characters on a page. The kept files are always whole
MAX_LINES = 4_000  # that are read as Markdown. Past that, text is shown as it was typed


@dataclass(frozen=True)
class Answer:
    id: str  # written_1, written_2, ...
    title: str  # with its number
    question: Markup
    html: Markup  # the student's own words
    blank: bool  # False if there is no `html` but the answer may be in a document, such as a PDF


@dataclass
class Document:
    path: str  # in the student's by_hand folder
    html: Markup = Markup()  # what it holds besides the answers. Empty if it can only be linked to
    notices: list[str] = field(default_factory=list)
    may_hold_answers: bool = False  # which could not be split by question


@dataclass(frozen=True)
class WrittenWork:
    answers: dict[str, Answer]  # by id, for every question that the course asks
    documents: list[Document]  # every file, but for the pictures that a text shows


def of(lab: Lab, files: Mapping[str, bytes]) -> WrittenWork:
    found, pictures = answers.find(lab, files), Pictures(files)
    documents = {path: Document(path, may_hold_answers=path in found.unsplit) for path in files}
    characters_left, lines = MAX_WRITTEN, 0

    def shown(path: str, text: str) -> Markup:
        nonlocal characters_left, lines
        notice = "This file is too long for the page. Open it to read all of it."
        if len(text) > characters_left and notice not in documents[path].notices:
            documents[path].notices.append(notice)
        text = text[:characters_left]
        characters_left -= len(text)
        lines += text.count("\n")
        if text and (lines > MAX_LINES or file_kinds.suffix(path) in (".tex", ".rst", ".org")):
            return Markup("<pre>{}</pre>").format(text)
        return to_html(text, pictures, path)

    by_id, blank = {}, found.blank
    for question in found.questions:
        html = Markup().join(shown(*part) for part in found.parts(question.id))
        title = f"{question.number}. {question.title}"
        by_id[question.id] = Answer(question.id, title, _asked(question), html, question in blank)
    for path, text in found.parts(written.UNPLACED):
        documents[path].html = shown(path, text)
    for path in found.garbled:
        documents[path].notices.append(
            "This file is not saved as UTF-8, so some letters may be shown wrongly."
        )
    listed = [document for path, document in documents.items() if path not in pictures.shown]
    for document in listed:
        if file_kinds.suffix(document.path) in MEDIA:
            source = pictures.source(document.path.replace("%", "%25"))
            document.html = Markup('<img src="{}" alt="{}">').format(source, document.path)
    return WrittenWork(by_id, sorted(listed, key=lambda document: not document.may_hold_answers))


def model_answers(lab: Lab, text: str) -> dict[str, Markup]:
    """By id, from the text of the staff's own answers.md."""
    parts = written.split(text, handout.sheet(lab))
    return {id: to_html(answer) for id, answer in parts.items() if id != written.UNPLACED}


@cache
def _asked(question: written.Question) -> Markup:
    return to_html("\n".join(written.PROMPT.sub("", line) for line in question.text.splitlines()))
