"""The class's written work, with or without names."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.pages import written_work
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.similarity.sources import of_class
from rlgrade.staff.classroom.storage import answers, file_kinds
from rlgrade.staff.classroom.storage.digests import of_identity
from rlgrade.staff.classroom.storage.store import BY_HAND, Store

ABOUT_A_FILE = re.compile(rb">(Not handed in|Open it from the list of files): ")


@dataclass
class Student:
    lab: Lab
    row: Row
    folder: Path
    number: int
    team: list[str]  # their own folder's name, and those of their teammates

    @property
    def name(self) -> str:
        return self.row.folder.name

    def label(self, hide: bool) -> str:
        return f"Student {self.number}" if hide else self.name

    def files(self) -> dict[str, bytes]:
        paths = {name: self.folder / BY_HAND / name for name in self.row.documents}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    @cached_property
    def blank(self) -> set[str]:
        return {question.id for question in answers.find(self.lab, self.files()).blank}

    def answer(self, question: str, hide: bool) -> dict[str, Any]:
        """The page asks for a file by its number, and so never gives a path."""
        work = written_work.of(self.lab, self.files())

        def shown(html: str) -> str:
            return self._without_names(html) if hide else html

        files = []
        for document in work.documents:
            number, suffix = self.row.documents.index(document.path), _suffix(document.path)
            files.append(
                {
                    "number": number,
                    "name": f"File {number + 1}{suffix}" if hide else document.path,
                    "html": shown(document.html),
                    "notices": document.notices,
                    "may_hold_answers": document.may_hold_answers,
                }
            )
        return {"html": shown(work.answers[question].html), "files": files}

    def _without_names(self, html: str) -> str:
        from bs4 import BeautifulSoup

        page, names = BeautifulSoup(html, "html.parser"), self._names()
        for tag in page.find_all(["a", "img"]):
            tag.attrs.pop("alt", None)
            tag.attrs.pop("href", None)
            kind, _, data = str(tag.get("src", "")).partition(";base64,")
            if kind.endswith("svg+xml") and ABOUT_A_FILE.search(_decoded(data)):
                tag.replace_with("[a picture that cannot be shown]")
        for text in page.find_all(string=names):
            text.replace_with(names.sub("[name]", str(text)))
        return str(page)

    def _names(self) -> re.Pattern[str]:
        """Matches whole names only, because first names such as Max and Carlo occur in answers."""
        student, forms = self.row.folder.student, set()
        for name in [student.email, student.id, student.name, *self.team]:
            words = re.findall(r"[^\W_]+", name)
            if len(words) > 1 or len(name) > 5:
                forms |= {r"[\W_]*".join(words), r"[\W_]*".join(words[-1:] + words[:-1])}
        longest_first = sorted(filter(None, forms), key=len, reverse=True) or ["(?!)"]
        return re.compile(rf"(?<![^\W_])({'|'.join(longest_first)})(?![^\W_])", re.IGNORECASE)


def _suffix(path: str) -> str:
    """Only a known suffix is shown: in `answers.kim`, the suffix would give away a name."""
    known = (*file_kinds.TEXTS, *file_kinds.PAGES, *file_kinds.PICTURES, *file_kinds.OFFICE)
    suffix = file_kinds.suffix(path)
    return suffix if suffix in (*known, *file_kinds.TABLES) else ""


def _decoded(data: str) -> bytes:
    try:
        return base64.b64decode(data)
    except ValueError:
        return b""


def of(lab: Lab, store: Store) -> dict[str, Student]:
    """The students by an anonymous id. The order looks random, but is the same on every copy."""
    rows = store.earlier_rows()
    teams = {program.name: program.teammates for program in of_class(store, rows)}
    by_id = {of_identity(row.folder.identity)[:12]: row for row in rows}
    students = {}
    for number, (id, row) in enumerate(sorted(by_id.items()), 1):
        name = row.folder.name
        team = sorted({name, *teams[name]})
        students[id] = Student(lab, row, store.folder / name, number, team)
    return students
