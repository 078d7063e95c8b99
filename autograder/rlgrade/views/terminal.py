"""What `rlgrade check` prints."""

import sys
import textwrap
from collections.abc import Collection

import click

from rlgrade.causes import causes
from rlgrade.results import Outcome, QuestionResult, Report
from rlgrade.views import console, text

COLOURS = {"✓": "green", "✗": "red", "·": "yellow", "Likely cause": "yellow", "Run it": "cyan"}


def say(block: str, bold: bool = False) -> None:
    for line in text.safe(block).split("\n"):
        colour = next((c for start, c in COLOURS.items() if line.lstrip().startswith(start)), None)
        # Spelled here, since click would send UTF-8 to a stream that asks for ASCII.
        encoding = sys.stdout.encoding or "utf-8"
        shown = line.encode(encoding, console.SPELLED).decode(encoding)
        click.secho(shown, fg=colour, bold=bold or None)


def show(
    report: Report, again: str, pictures: bool = False, shown_already: Collection[str] = ()
) -> None:
    """The causes first, then each in full, then the other questions.

    `again` is the command to repeat. The questions in `shown_already` are only listed.
    """
    found = causes(report)
    for line in text.cause_lines(found):
        say(line, bold=True)
    for note in report.notes:
        say(f"· {note}")
    faulty = {
        cause.question.id: cause.question
        for cause in found
        if cause.question.id not in shown_already
    }
    for id, question in faulty.items():
        say(f"\n{text.heading(question)}", bold=True)
        own = [text.cause_feedback(cause) for cause in found if cause.question is question]
        say(textwrap.indent("\n".join(own), "  "))
        say(f"  Run it again: {again} -q {id}")
    rest = [question for question in report.questions if question.id not in faulty]
    if found or shown_already:
        _show_briefly(rest)
        return
    for question in rest:
        say(text.heading(question), bold=True)
        if feedback := text.question_feedback(question, found, pictures):
            say(textwrap.indent(feedback, "  "))


def _show_briefly(questions: list[QuestionResult]) -> None:
    """List only the questions' ids, so that the feedback on one bug fits on one screen."""
    for mark, label in (("✓", ""), ("✗", ""), ("·", "  (not started)")):
        ids = [f"{mark}\xa0{q.id}" for q in questions if text.mark(q) == mark]
        for line in textwrap.wrap("  ".join(ids), 100, break_on_hyphens=False):
            say(line.replace("\xa0", " ") + label)


def show_summary(report: Report) -> None:
    if report.required:
        passed = sum(question.outcome is Outcome.PASSED for question in report.required)
        if report.carried:
            say(text.carried_line(report))
        say(
            f"{passed} of {len(report.required)} questions pass their public checks, for up to "
            f"{text.points(report.score, report.max_score)} points.",
            bold=True,
        )
        say(text.NOT_YOUR_GRADE)


def show_progress(done: int, total: int) -> None:
    """One line, which is written over."""
    if sys.stdout.isatty():
        line = f"Checking question {done + 1} of {total}" if done < total else ""
        print(f"\r{line:30}\r", end="", flush=True)
