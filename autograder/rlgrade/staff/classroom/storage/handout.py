"""What students were given, so that it is not mistaken for their own writing."""

import ast
import re
from functools import cache, cached_property

from rlgrade import course, written
from rlgrade.checks.model import Lab
from rlgrade.grading.key import load_lab
from rlgrade.grading.lines import skeleton_of
from rlgrade.staff.shipping.documents import documents, worth
from rlgrade.staff.shipping.templating import render


def is_handed_out(lab: Lab, data: bytes) -> bool:
    data = data.replace(b"\r\n", b"\n")
    if data in _handout(lab).files:
        return True
    # `build` also takes out the lines about dropped experiments.
    lines, handout = data.splitlines(), _handout(lab).documents["README.md"].encode().splitlines()
    return lines[:1] == handout[:1] and set(lines) <= set(handout)


def sheet(lab: Lab) -> str:
    """The written questions, as the course handed them out."""
    return _handout(lab).documents.get(written.FILE, "")


def is_notebook_cell(lab: Lab, text: str) -> bool:
    return _plain(text) in _handout(lab).cells


def has_own_words(lab: Lab, text: str) -> bool:
    """Is there a line that is not the handout's? An editor may have wrapped the lines again."""
    given = _handout(lab).words
    return any(f" {words} " not in given for line in text.splitlines() if (words := _plain(line)))


class _Handout:
    """One lab's handout, as the current course has it. Each part is made when it is first used."""

    def __init__(self, name: str) -> None:
        self.lab, self.folder = load_lab(name), course.public_folder(name)
        self.documents = documents(self.lab)

    @cached_property
    def files(self) -> set[bytes]:
        guide = course.ROOT / "docs" / "student.md"
        paths = [*self.folder.glob("*.md"), *self.folder.glob("figures/*"), guide]
        files = {path.read_bytes().replace(b"\r\n", b"\n") for path in paths if path.is_file()}
        return files | {text.encode() for text in self.documents.values()}

    @cached_property
    def words(self) -> str:
        """The words of the written questions, and of the notebook's Markdown cells."""
        paths = [self.folder / file for file in self.lab.by_hand if (self.folder / file).is_file()]
        questions = [_plain(path.read_text(encoding="utf-8")) for path in paths]
        questions += [_plain(self.documents.get(path.name, "")) for path in paths]
        return f" {' '.join([*questions, *self.cells])} "

    @cached_property
    def cells(self) -> list[str]:
        about = ast.get_docstring(ast.parse(skeleton_of(self.lab.name))) or self.lab.title
        cells = [render("notebook.md", lab=self.lab, about=about).decode()]
        for question in self.lab.questions:
            cells.append(f"{question.id} {worth(self.lab, question)} {question.title}")
        return [_plain(cell) for cell in cells]


def _handout(lab: Lab) -> _Handout:
    return _cached_handout(lab.name, repr(course.settings().labs))


@cache
def _cached_handout(name: str, settings: str) -> _Handout:
    """`settings` is only part of the cache's key: the course may change while `mark` runs."""
    return _Handout(name)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
