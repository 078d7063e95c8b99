"""Puts the grade into each student's feedback, which is stored without one."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.storage.digests import of_identity
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term.grades import Grade
from rlgrade.views.text import safe

GRADE_MARKER = "<!-- grade -->"  # in feedback.html. A student cannot forge it: text is escaped


@dataclass
class Feedback:
    text: str
    page: str

    def with_grade(self, grade: Grade) -> Feedback:
        if grade.is_plain:
            return self
        text = grade.text + self.text.replace("\n", " from the checks\n", 1)
        return Feedback(
            text, self.page.replace(GRADE_MARKER, html.render("grade.html", grade=grade), 1)
        )


@dataclass
class StoredFeedback:
    whole: Feedback
    sealed: Feedback | None  # the same without hidden cases, or None if `whole` shows none
    results: dict[str, Any]
    script: str  # the lab file, unless it is a notebook
    source: str = ""  # a digest of all that it was made from

    def save(self, store: Store, folder: StudentFolder) -> None:
        store.save_data(_name("feedback", folder), vars(self))

    @classmethod
    def load(cls, store: Store, folder: StudentFolder) -> StoredFeedback | None:
        if not (data := store.load_data(_name("feedback", folder))):
            return None
        sealed = Feedback(**data["sealed"]) if data["sealed"] else None
        whole = Feedback(**data["whole"])
        return cls(whole, sealed, data["results"], data["script"], data.get("source", ""))


def _name(kind: str, folder: StudentFolder) -> str:
    return f"{kind}/{of_identity(folder.identity)}"


def publish(store: Store, grade: Grade, stored: StoredFeedback) -> list[str]:
    """Write the student's feedback files. Returns the new names of any that a TA had edited."""
    folder, feedback = grade.row.folder, stored.whole.with_grade(grade)
    texts = {"feedback.txt": feedback.text, "feedback.html": feedback.page}
    kept = store.write_feedback(folder.name, texts)
    results = json.dumps(_results(stored.results, grade), indent=1)
    store.write(store.folder / folder.name / "results.json", results)
    store.save_data(_name("shown", folder), {"grade": grade.text})
    return kept.renamed


def update(store: Store, grade: Grade) -> None:
    """Update the grade in the feedback of a student who is not graded in this run."""
    folder = grade.row.folder
    if store.load_data(_name("shown", folder)).get("grade", "") == grade.text:
        return
    if not (stored := StoredFeedback.load(store, folder)):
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
        for line in grade.lines[2:]  # `results` already has the checks and the carried points
    ]
    about = results["extra_data"] | {"max_score": grade.maximum, "status": grade.row.status}
    score = round(sum(line.points for line in grade.lines), 2)
    return results | {"score": score, "tests": results["tests"] + tests, "extra_data": about}
