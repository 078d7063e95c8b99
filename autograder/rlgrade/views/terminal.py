"""What `rlgrade check` prints."""

import sys
import textwrap

import typer

from rlgrade.results import Outcome, QuestionResult, Report
from rlgrade.views import console, text

COLOURS = {"✓": "green", "✗": "red", "·": "yellow", "Likely cause": "yellow", "Run it": "cyan"}


def say(block: str, bold: bool = False) -> None:
    for line in text.safe(block).split("\n"):
        colour = next((c for start, c in COLOURS.items() if line.lstrip().startswith(start)), None)
        # Spelled here, since typer would send UTF-8 to a stream that asks for ASCII.
        encoding = sys.stdout.encoding or "utf-8"
        shown = line.encode(encoding, console.SPELLED).decode(encoding)
        typer.secho(shown, fg=colour, bold=bold or None)


def show_notes(report: Report) -> None:
    for note in report.notes:
        say(f"· {note}")


def show_question(question: QuestionResult, again: str = "", pictures: bool = False) -> None:
    say(text.heading(question), bold=True)
    if feedback := text.question_feedback(question, pictures):
        say(textwrap.indent(feedback, "  "))
    if again and question.outcome not in (Outcome.PASSED, Outcome.NOT_STARTED):
        say(f"  Run it again: {again} -q {question.id}\n")


def show_summary(report: Report) -> None:
    if report.required:
        passed = sum(question.outcome is Outcome.PASSED for question in report.required)
        say(
            f"\n{passed} of {len(report.required)} questions pass their public checks, for up to "
            f"{text.points(report.score, report.max_score)} points.",
            bold=True,
        )
        say(text.NOT_YOUR_GRADE)
