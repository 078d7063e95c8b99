"""The checks that `build` runs on a lab before it makes the zips."""

import re

from rlgrade import course
from rlgrade.authoring.generate import require_consistent
from rlgrade.authoring.skeleton import reference
from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.grading.fitting import dropped
from rlgrade.grading.grader import grade
from rlgrade.grading.key import Key, whole_lab
from rlgrade.staff.shipping.documents import POINTS_ROW, documents
from rlgrade.submission import Submission


def require_agreement(name: str) -> None:
    """Stop unless the reference, the questions and the handout's table agree."""
    lab = whole_lab(name)
    require_consistent(lab)
    handout = course.public_folder(name) / "README.md"
    rows = POINTS_ROW.finditer(handout.read_text(encoding="utf-8"))
    listed = {row["id"]: f"{float(row['points']):g} points" for row in rows}
    asked = {question.id: f"{question.points:g} points" for question in lab.questions}
    for id in listed | asked:
        if listed.get(id) != asked.get(id):
            raise UserError(
                f"{lab.name} was not built: its handout and its questions disagree about {id}. "
                f"The table in {handout} has {listed.get(id, 'no such row')}, and the checks have "
                f"{asked.get(id, 'no such question')}. To drop a question or change its points, "
                "use course.toml."
            )


def require_full_marks(name: str, key: Key) -> None:
    report = grade(name, Submission.from_text(name, reference(name)), confined=False, key=key)
    for question in report.questions:
        for check in question.checks:
            if not check.verdict.passed:
                raise UserError(
                    f"{name} was not built: its own reference fails {question.id}/{check.id}.\n"
                    f"{check.verdict.detail}"
                )


def mentions_of_dropped(lab: Lab) -> list[str]:
    """Where the handout's prose still names a dropped question. Only a person can reword it."""
    removed = dropped(whole_lab(lab.name), course.settings().lab(lab.name))
    notes = []
    for file, text in documents(lab).items():
        if named := [id for id in removed if re.search(rf"`{id}`", text)]:
            notes.append(f"The text of {file} still mentions {', '.join(named)}.")
    return notes
