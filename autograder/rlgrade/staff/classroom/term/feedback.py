"""Puts the grade into each student's feedback, which is stored without one."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term.grades import Grade
from rlgrade.views.text import safe

PLACE = "<!-- grade -->"  # in feedback.html, where all of a student's own text is escaped


@dataclass
class Feedback:
    text: str
    page: str

    def with_grade(self, grade: Grade) -> Feedback:
        if grade.is_plain:
            return self
        text = grade.text + self.text.replace("\n", " from the checks\n", 1)
        return Feedback(text, self.page.replace(PLACE, html.render("grade.html", grade=grade), 1))


@dataclass
class Stored:
    whole: Feedback
    sealed: Feedback | None  # without hidden cases, if the whole shows any
    results: dict[str, Any]
    script: str  # the lab file, unless it is a notebook
    source: str = ""  # a digest of all that it was made from

    def save(self, store: Store, folder: StudentFolder) -> None:
        store.keep_data(_name("feedback", folder), vars(self))

    @classmethod
    def load(cls, store: Store, folder: StudentFolder) -> Stored | None:
        if not (data := store.recall_data(_name("feedback", folder))):
            return None
        sealed = Feedback(**data["sealed"]) if data["sealed"] else None
        whole = Feedback(**data["whole"])
        return cls(whole, sealed, data["results"], data["script"], data.get("source", ""))


def _name(kind: str, folder: StudentFolder) -> str:
    return f"{kind}/{digest([folder.identity.encode(errors='replace')])}"


def publish(store: Store, grade: Grade, stored: Stored) -> list[str]:
    """Returns the names of the copies that a person had written in."""
    folder, feedback = grade.row.folder, stored.whole.with_grade(grade)
    texts = {"feedback.txt": feedback.text, "feedback.html": feedback.page}
    kept = store.write_feedback(folder.name, texts)
    results = json.dumps(_results(stored.results, grade), indent=1)
    store.write(store.folder / folder.name / "results.json", results)
    store.keep_data(_name("shown", folder), {"grade": grade.text})
    return kept.renamed


def update(store: Store, grade: Grade) -> None:
    """For a student who is not graded in this run. Feedback that would not change is not read."""
    folder = grade.row.folder
    if store.recall_data(_name("shown", folder)).get("grade", "") == grade.text:
        return
    if not (stored := Stored.load(store, folder)):
        grade.row.attention.append("Their feedback lacks this grade. Grade their work again.")
    elif copies := publish(store, grade, stored):
        grade.row.attention.append(f"Your edits to the feedback are in {', '.join(copies)}.")


def _results(results: dict[str, Any], grade: Grade) -> dict[str, Any]:
    if grade.is_plain:
        return results
    tests = [
        {
            "name": line.label,
            "score": line.points,
            "max_score": 0,
            "status": "failed" if line.points < 0 else "passed",
            "output": safe(line.comment),
            "output_format": "text",
            "tags": [line.part],
            "visibility": "after_published",
            "extra_data": {"outcome": "passed", "mistakes": []},
        }
        for line in grade.lines[2:]  # the checks, and what is carried, are there already
    ]
    about = results["extra_data"] | {"max_score": grade.maximum, "status": grade.row.status}
    score = round(sum(line.points for line in grade.lines), 2)
    return results | {"score": score, "tests": results["tests"] + tests, "extra_data": about}
