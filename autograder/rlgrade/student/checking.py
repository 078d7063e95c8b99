"""What `rlgrade check` does: once, or again at every save."""

import itertools
from collections.abc import Collection, Sequence
from pathlib import Path

from rlgrade.errors import Ungradable, UserError
from rlgrade.machine import cores
from rlgrade.results import Outcome, Report
from rlgrade.student.edits import edited_questions
from rlgrade.student.public_checks import report_on
from rlgrade.student.written_answers import reminder
from rlgrade.submission import Submission
from rlgrade.views import terminal


def check_once(
    lab: str, path: Path, questions: Sequence[str], again: str, shown_already: Collection[str] = ()
) -> bool:
    """True if all passes. An optional question that is not started counts only if asked for."""
    report = _report(lab, Submission.from_file(path), questions)
    terminal.show(report, again, bool(questions), shown_already)
    if not questions and (blank := reminder(lab, path.parent)):
        terminal.say(f"· {blank}")
    terminal.show_summary(report)
    return all(
        question.outcome is Outcome.PASSED
        or (question.optional and question.outcome is Outcome.NOT_STARTED and not questions)
        for question in report.questions
    )


def _report(lab: str, work: Submission, questions: Sequence[str]) -> Report:
    done = itertools.count(1)

    def progress(report: Report) -> None:
        terminal.show_progress(next(done), len(report.questions))

    report = report_on(lab, work, questions, progress=progress, two_cores=cores() > 1)
    if report.problem:
        raise Ungradable(report.problem)
    return report


def watch(lab: str, path: Path, questions: Sequence[str], again: str) -> None:
    import logging

    import watchfiles
    from rich.console import Console

    if not path.is_file():
        raise UserError(f"There is no file {path} to watch.")
    # The folder is watched because editors save by replacing the file. The first, empty, batch
    # comes once watching has begun, so a save during the first check is not missed.
    batches = watchfiles.watch(
        path.resolve().parent,
        watch_filter=lambda _, changed: changed.lower().endswith((".py", path.name.lower())),
        recursive=False,
        rust_timeout=100,
        yield_on_timeout=True,
        raise_interrupt=False,
    )
    logging.getLogger("watchfiles").setLevel(logging.ERROR)  # it would warn of Ctrl+C
    before: Submission | None = None
    for _ in itertools.chain(itertools.islice(batches, 1), filter(None, batches)):
        Console().clear()
        try:
            work = Submission.from_file(path)
            edited = edited_questions(lab, before, work) if before and not questions else []
            before = work
            if edited:
                terminal.show(_report(lab, work, edited), again)
                terminal.say("\nThe whole lab:", bold=True)
            check_once(lab, path, questions, again, shown_already=edited)
        except Ungradable as error:
            terminal.say(str(error))
        terminal.say(f"\nWatching {path}. Press Ctrl+C to stop.")
