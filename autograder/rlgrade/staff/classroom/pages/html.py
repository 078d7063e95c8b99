"""The HTML pages. Each is one file that loads nothing, and every value in it is escaped."""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from rlgrade.causes import causes
from rlgrade.checks.model import Lab
from rlgrade.grading import key
from rlgrade.results import Outcome, Report
from rlgrade.staff.classroom.pages import code, prose, written_work
from rlgrade.staff.classroom.scoring import groups
from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage import answers, file_kinds
from rlgrade.staff.classroom.storage.store import BY_HAND
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.submission import Submission
from rlgrade.views import text

TEMPLATES = Path(__file__).parent / "templates"


def feedback(
    lab: Lab,
    folder: StudentFolder,
    report: Report,
    submission: Submission | None,
    written: written_work.WrittenWork | None,
) -> str:
    """One student's page. It holds nothing about anyone else, not even their teammates."""
    found = causes(report)
    numbers = {
        id(check): n for n, c in enumerate(found, 1) for _, check in c.failures + c.following
    }
    return render(
        "feedback.html",
        **_script("feedback.js"),
        lab=lab,
        name=folder.student.name,
        late=folder.entry.late,
        report=report,
        causes=found,
        cause_of=lambda check: numbers.get(id(check)),
        group_id=groups.id_of,
        text=text,
        by_function=code.by_function,
        written=written,
        code=code.Listings(submission, [line for cause in found for line in cause.lines]),
    )


def report(summary: Summary, known: key.Key) -> str:
    mistakes = [(q.id, each) for q in summary.lab.questions for each in known.mistakes(q.id)]
    return render(
        "report.html",
        lab=summary.lab,
        summary=summary,
        max_score=summary.lab.full_marks,
        explanations={(id, each["id"]): each["explanation"] for id, each in mistakes},
        outcomes=[o for o in reversed(Outcome) if o is not Outcome.GRADER_ERROR],
        is_text=answers.is_text,
        without_pictures=file_kinds.without_pictures,
        **_script("report.js"),
    )


@cache
def _script(name: str) -> dict[str, str]:
    """The one script that a page may run, and the digest by which its policy allows it."""
    script = (TEMPLATES / name).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "script_hash": digest}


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
    environment.filters["inline"] = prose.inline
    environment.filters["blocks"] = prose.blocks
    environment.filters["url"] = quote
    environment.filters["words"] = lambda id: id.replace("_", " ")
    return environment
