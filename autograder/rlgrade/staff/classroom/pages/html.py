"""The HTML pages. Each is one file that loads nothing, and every value in it is escaped."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from rlgrade.causes import causes
from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable
from rlgrade.grading import key
from rlgrade.intake.lab_files import Outline
from rlgrade.results import Outcome, Report
from rlgrade.staff.classroom.pages import written_work
from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage import answers, file_kinds
from rlgrade.staff.classroom.storage.store import BY_HAND
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.submission import Submission, code_of
from rlgrade.views import text

TEMPLATES = Path(__file__).parent / "templates"
MAX_LINES = 5_000  # of one file on a page
MAX_CHARACTERS = 300_000
MAX_HELPERS = 10


def feedback(
    lab: Lab,
    folder: StudentFolder,
    report: Report,
    submission: Submission | None,
    documents: dict[str, bytes],
) -> str:
    """One student's page. It is given nothing about anyone else, not even their group."""
    return render(
        "feedback.html",
        lab=lab,
        name=folder.student.name,
        late=folder.entry.late,
        report=report,
        feedback=partial(text.question_feedback, found=causes(report)),
        written=written_work.of(lab, documents) if documents else None,
        code=list(_listings(submission)) if submission else [],
    )


def report(summary: Summary, known: key.Key) -> str:
    mistakes = [(q.id, each) for q in summary.lab.questions for each in known.mistakes(q.id)]
    script = (TEMPLATES / "sort.js").read_text(encoding="utf-8")
    return render(
        "report.html",
        lab=summary.lab,
        summary=summary,
        max_score=summary.lab.full_marks,
        explanations={(id, each["id"]): each["explanation"] for id, each in mistakes},
        outcomes=[o for o in reversed(Outcome) if o is not Outcome.GRADER_ERROR],
        is_text=answers.is_text,
        without_pictures=file_kinds.without_pictures,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _listings(submission: Submission) -> Iterator[tuple[str, str, str]]:
    """The label, line numbers and code of the lab file, and of the modules that it imports."""
    pieces = code_of(submission.main, submission.files[submission.main])
    imports = Outline.of("\n".join(code for _, code in pieces)).imports
    helpers = [
        name
        for name in submission.files
        if name != submission.main
        and name.endswith(".py")
        and name.split("/")[0].removesuffix(".py") in imports
    ]
    for name in helpers[:MAX_HELPERS]:
        try:
            pieces += code_of(name, submission.files[name])
        except Ungradable as fault:
            pieces.append((name, f"# {fault}"))
    for label, code in pieces[:MAX_LINES]:
        lines = code[:MAX_CHARACTERS].rstrip("\n").split("\n")[:MAX_LINES]
        shown = "\n".join(lines)
        cut = "" if shown == code.rstrip("\n") else "\n(the rest is not shown)"
        yield label, "\n".join(str(n + 1) for n in range(len(lines))), shown + cut


def render(template: str, **values: Any) -> str:
    return text.safe(_environment().get_template(template).render(by_hand=BY_HAND, **values))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["number"] = number
    environment.filters["url"] = quote
    environment.filters["words"] = lambda id: id.replace("_", " ")
    return environment
