"""Finds each written question's answer among a student's files."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rlgrade import written
from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.storage import file_kinds as kinds
from rlgrade.staff.classroom.storage import handout
from rlgrade.staff.classroom.storage.sanitize import BUNDLE

MAX_SPLIT = 1_000_000  # characters for each student. Files past that are not split by question
MAX_PREFACE_WORDS = 25  # more than this above the first question may be an answer


@dataclass
class FoundAnswers:
    questions: list[written.Question]
    texts: dict[str, dict[str, str]] = field(default_factory=dict)  # by path, and then by id
    unsplit: list[str] = field(default_factory=list)  # files in which any answer might be
    garbled: list[str] = field(default_factory=list)  # texts whose encoding is a guess

    def parts(self, id: str) -> list[tuple[str, str]]:
        """Each path with its text. An answer that two files have is given once."""
        paths = {text[id]: path for path, text in self.texts.items() if text.get(id)}
        return [(path, text) for text, path in paths.items()]

    @property
    def blank(self) -> list[written.Question]:
        """The questions that are certainly not answered."""
        return [] if self.unsplit else [q for q in self.questions if not self.parts(q.id)]


def find(lab: Lab, files: Mapping[str, bytes]) -> FoundAnswers:
    sheet = handout.sheet(lab)
    found = FoundAnswers(written.questions(sheet))
    characters_left = MAX_SPLIT
    for path, data in sorted(files.items(), key=lambda file: not is_named_as_asked(lab, file[0])):
        is_split = False
        if is_text(path):
            text, encoding = kinds.decoded(data)
            if not encoding.startswith("utf") or "\0" in text:
                found.garbled.append(path)
            parts = {written.UNPLACED: text}
            if len(text) <= characters_left:
                characters_left -= len(text)
                # Numbered steps in a README or a notebook are not answers, unless they say so.
                is_notes = is_readme(path) or path.lower().endswith(".ipynb.md")
                if not is_notes or written.names_questions(text, sheet):
                    parts = written.split(text, sheet)
            found.texts[path] = parts
            if len(parts) > 1:
                above = re.sub(r"!\[.*", "", parts[written.UNPLACED])
                is_split = len(written.words(above)) <= MAX_PREFACE_WORDS
        if not is_split and may_hold_answers(lab, path, data):
            found.unsplit.append(path)
    return found


def is_text(name: str) -> bool:
    """Is it prose? Not if we added its `.txt`, as in `table.csv.txt`."""
    inner = kinds.suffix(name.removesuffix(".txt"))
    return inner in ("", *kinds.TEXTS) and kinds.suffix(name) in kinds.TEXTS


def is_named_as_asked(lab: Lab, path: str) -> bool:
    """True for `Kim's answers.docx`, if the lab asks for `answers.md`."""
    stems = [re.split(r"\W", pattern)[0].lower() for pattern in lab.by_hand]
    return any(stem in posixpath.basename(path).lower() for stem in stems if stem)


def is_readme(path: str) -> bool:
    return posixpath.basename(path).lower().startswith("readme")


def may_hold_answers(lab: Lab, path: str, data: bytes) -> bool:
    """Plots, data and a README are kept too, but they are not answers."""
    suffix = kinds.suffix(path)
    if not data.strip() or is_readme(path) or ".pictures/" in path:
        return False
    if suffix in kinds.TEXTS:
        text = kinds.decoded(data)[0]
        if path.lower().endswith(".ipynb.md"):
            text = re.sub(r"^!\[\]\(.*", "", text, flags=re.MULTILINE)
        return handout.has_own_words(lab, text)
    if suffix in kinds.PAGES:
        return f"<title>{lab.name}: experiments</title>".encode() not in data  # `run` wrote it
    if suffix in (*kinds.OFFICE, *kinds.PHOTOS) or BUNDLE.match(path):
        return True
    return is_named_as_asked(lab, path)
