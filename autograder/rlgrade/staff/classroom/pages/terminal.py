"""What the terminal shows while a class is graded, and afterwards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rich import progress
from rich.console import Console

from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.store import GRADEBOOK, GRADES, REPORT, SIMILAR_PAGE
from rlgrade.views.terminal import say

SHOWN = 30  # lines of each list in the terminal. The report has them all


def show(summary: Summary, out: Path) -> None:
    _lists(summary)
    _totals(summary)
    _files(summary, out)
    if summary.failed:
        say("✗ The grader failed on some submissions. Their feedback has the traceback.")


def _lists(summary: Summary) -> None:
    most = number(summary.lab.full_marks)
    scores = [f"{row.folder.name}: {number(row.score) or '?'}/{most}" for row in summary.rows]
    _list("Scores", scores if len(scores) <= SHOWN else [])
    common = [
        f"{group.name or 'an unnamed mistake'} in {group.question}: {len(rows)}"
        for group, rows in summary.groups()[:5]
    ]
    _list("Most common mistakes", common, counted=False)
    _list("Need a person", [f"{r.folder.name}: {r.reasons}" for r in summary.flagged])
    moved = [f"{r.folder.name}: {number(old)} -> {number(r.score)}" for r, old in summary.moved()]
    _list("Scores that moved", moved, most=len(moved))
    unmarked = [f"{r.folder.name}: {ids}" for r in summary.rows if (ids := r.parts.get("unmarked"))]
    _list("Not marked yet, so counted as 0", unmarked)
    _list("Named in decisions.csv, with no work yet", summary.waiting, len(summary.waiting))
    _list("Not in feedback.zip", summary.not_returned, len(summary.not_returned))
    _list("Not in this download, so not graded again", [r.folder.name for r in summary.absent])
    for title, lines in summary.filled.lists.items() if summary.filled else ():
        _list(title, lines, most=len(lines))


def _totals(summary: Summary) -> None:
    count, graded = len(summary.rows), len(summary.graded)
    students = "1 student" if count == 1 else f"{count} students"
    averages = "".join(f", {name} {value:g}" for name, value in summary.averages.items())
    among = f" among the {graded} that could be graded" if 0 < graded < count else ""
    say(f"{summary.lab.name}: {students}{averages}{among}.", bold=True)
    reused = sum(row.reused for row in summary.rows)
    if summary.earlier or reused:
        say(f"Unchanged since an earlier run: {reused}. Scores that moved: {len(summary.moved())}.")
    say(f"Confinement: {summary.confinement}.")


def _files(summary: Summary, out: Path) -> None:
    if summary.archive:
        say(f"The last run's outdated tables are kept in {summary.archive}.")
    for name in summary.edited:
        say(f"Someone edited a table. Their copy is kept as {out / name}.")
    say(f"Grades:    {out / GRADES}\nReport:    {out / REPORT}")
    if summary.similar:
        say(f"Similar:   {out / SIMILAR_PAGE} (pairs to look at: {summary.similar})")
    if filled := summary.filled:
        column = f"{'a new' if filled.added else 'the'} column {filled.title!r}"
        say(f"Gradebook: {out / GRADEBOOK}")
        say(f"Entered {filled.count}, out of {filled.out_of:g} points, in {column}.")
        if filled.unchanged:
            say(f"Already in the gradebook: {filled.unchanged}.")
        if filled.added:
            say("It had no column named for the lab. To fill one that it has, give --column.")


def _list(title: str, lines: list[str], most: int = SHOWN, counted: bool = True) -> None:
    if lines:
        say(f"{title} ({len(lines)})" if counted else title, bold=True)
        for line in lines[:most]:
            say("  " + " ".join(line.splitlines()))
        say(f"  and {len(lines) - most} more in the report\n" if len(lines) > most else "")


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        "Grading",
        *columns,
        console=console,
        refresh_per_second=2,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        yield partial(bar.advance, bar.add_task("", total=total))
