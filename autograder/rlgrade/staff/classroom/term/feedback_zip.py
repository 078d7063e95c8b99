"""The zip that returns a class's feedback to Canvas or Moodle in one upload."""

from __future__ import annotations

import io
import json
import zipfile
from collections import Counter
from collections.abc import Sequence

from rlgrade.files import drafted
from rlgrade.staff.classroom.storage.file_kinds import TEXTS, suffix
from rlgrade.staff.classroom.storage.naming import writable
from rlgrade.staff.classroom.storage.store import FEEDBACK, Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term.feedback import Feedback, StoredFeedback
from rlgrade.staff.classroom.term.grades import Grade

FORMATS = (".py", ".ipynb", ".zip", *TEXTS)  # that can carry feedback on Canvas, the best first


def write(store: Store, grades: Sequence[Grade], hidden: bool) -> list[str]:
    """Returns who is left out, and why. Files that a TA may have edited are never included."""
    left = []
    people = Counter((g.row.folder.student.platform, g.row.folder.student.id) for g in grades)
    with (
        drafted(store.folder / FEEDBACK) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for grade in grades:
            folder, student = grade.row.folder, grade.row.folder.student
            stored, name = StoredFeedback.load(store, folder), _name_in_zip(folder)
            if not stored or grade.row.grader_failed:
                left.append(f"{folder.name}: grade their work again")
            elif not name:
                left.append(f"{folder.name}: no upload of theirs can carry feedback")
            elif student.id and people[student.platform, student.id] > 1:
                left.append(f"{folder.name}: another folder has the same id")
            else:
                feedback = stored.whole if hidden else stored.sealed or stored.whole
                archive.writestr(name, _content(name, feedback.with_grade(grade), stored.script))
    return left


def _name_in_zip(folder: StudentFolder) -> str:
    """The platform uses this name to find the student."""
    student = folder.student
    if student.platform == "Canvas":
        uploads = [name for name in folder.entry.uploads if suffix(name) in FORMATS]
        return min(uploads, key=lambda name: FORMATS.index(suffix(name)), default="")
    if student.platform == "Moodle":
        name = writable(student.name).replace("_", " ")
        return f"{name}_{student.id}_assignsubmission_file/feedback.html" if student.id else ""
    return f"{folder.name}/feedback.html"


def _content(name: str, feedback: Feedback, script: str) -> bytes:
    """Canvas shows the file under the name of the student's upload, so it must have that format."""
    text, kind = feedback.text, suffix(name)
    if kind == ".zip":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("feedback.html", feedback.page.encode(errors="replace"))
        return packed.getvalue()
    if kind == ".html":
        text = feedback.page
    elif kind == ".py":  # below the code, so that the line numbers stay true
        comments = "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())
        text = f"{script}\n\n# FEEDBACK\n{comments}"
    elif kind == ".ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    return text.encode(errors="replace")
