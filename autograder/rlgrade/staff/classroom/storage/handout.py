"""What students were given, so that it is not mistaken for their own writing."""

import ast
import re
from functools import cache

from rlgrade import course, written
from rlgrade.checks.model import Lab
from rlgrade.grading.key import load_lab
from rlgrade.grading.lines import skeleton_of
from rlgrade.staff.shipping.documents import documents, worth
from rlgrade.staff.shipping.templating import render


def is_handed_out(lab: Lab, data: bytes) -> bool:
    data = data.replace(b"\r\n", b"\n")
    if data in _files(lab.name):
        return True
    # `build` also takes out the lines about dropped experiments.
    lines, handout = data.splitlines(), _documents(lab.name)["README.md"].encode().splitlines()
    return lines[:1] == handout[:1] and set(lines) <= set(handout)


def sheet(lab: Lab) -> str:
    """The written questions, as the course handed them out."""
    return _documents(lab.name).get(written.FILE, "")


def is_notebook_cell(lab: Lab, text: str) -> bool:
    return _plain(text) in _cells(lab.name)


def has_own_words(lab: Lab, text: str) -> bool:
    """Is there a line that is not the handout's? An editor may have wrapped the lines again."""
    given = _words(lab.name)
    return any(f" {words} " not in given for line in text.splitlines() if (words := _plain(line)))


@cache
def _files(lab: str) -> set[bytes]:
    folder = course.public_folder(lab)
    paths = [*folder.glob("*.md"), *folder.glob("figures/*"), course.ROOT / "docs" / "student.md"]
    files = {path.read_bytes().replace(b"\r\n", b"\n") for path in paths if path.is_file()}
    return files | {text.encode() for text in _documents(lab).values()}


@cache
def _documents(lab: str) -> dict[str, str]:
    return documents(load_lab(lab))


@cache
def _words(name: str) -> str:
    """Of the written questions, and of the notebook's Markdown cells."""
    folder = course.public_folder(name)
    paths = [folder / file for file in load_lab(name).by_hand if (folder / file).is_file()]
    questions = [_plain(path.read_text(encoding="utf-8")) for path in paths]
    questions += [_plain(_documents(name).get(path.name, "")) for path in paths]
    return f" {' '.join([*questions, *_cells(name)])} "


@cache
def _cells(name: str) -> list[str]:
    lab, script = load_lab(name), skeleton_of(name)
    about = ast.get_docstring(ast.parse(script)) or lab.title
    cells = [render("notebook.md", lab=lab, about=about).decode()]
    for question in lab.questions:
        cells.append(f"{question.id} {worth(lab, question)} {question.title}")
    return [_plain(cell) for cell in cells]


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
