"""A graded class in figures and lists, and what the terminal shows of them."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from rich import progress
from rich.console import Console

from rlgrade.checks.model import Lab
from rlgrade.classroom.filling import Filled
from rlgrade.classroom.rows import GRADED, GRADER_ERROR, Row, max_score, number
from rlgrade.classroom.store import GRADEBOOK, GRADES, REPORT
from rlgrade.results import Outcome
from rlgrade.views.terminal import say

BINS = 10
SHOWN = 30  # lines of each list in the terminal. The report has them all


@dataclass
class Summary:
    lab: Lab
    rows: list[Row]
    earlier: dict[str, float]  # the last run's scores, by identity
    gone: list[str]  # students of the last run who are not in this one
    archive: Path | None  # where that run's files were set aside
    filled: Filled | None

    @cached_property
    def graded(self) -> list[Row]:
        """Those whose score says something about their work. Only they are in the statistics."""
        return [row for row in self.rows if row.status == GRADED]

    @cached_property
    def scores(self) -> list[float]:
        return [row.score or 0 for row in self.graded]

    @property
    def averages(self) -> dict[str, float]:
        if not self.scores:
            return {}
        mean, median = statistics.fmean(self.scores), statistics.median(self.scores)
        return {"mean": round(mean, 1), "median": round(median, 1)}

    @property
    def failed(self) -> bool:
        return any(row.status == GRADER_ERROR for row in self.rows)

    @property
    def confinement(self) -> str:
        if not self.graded:
            return "no code was run"
        means = {", ".join(row.confinement) or "none" for row in self.graded}
        return "; ".join(sorted(means))

    def histogram(self) -> list[tuple[str, int]]:
        """Tenths of the range, and full marks by themselves."""
        most = max_score(self.lab)
        counts = Counter(int(score * BINS / most) for score in self.scores)
        labels = [f"{number(n * most / BINS)}+" for n in range(BINS)] + [number(most)]
        return [(label, counts[n]) for n, label in enumerate(labels)]

    def question(self, id: str) -> tuple[float, Counter[Outcome]]:
        """Its mean score, and how many students had each outcome."""
        total = sum(row.points[id] or 0 for row in self.graded)
        return total / max(1, len(self.graded)), Counter(row.outcomes[id] for row in self.graded)

    def mistakes(self) -> list[tuple[tuple[str, str], list[Row]]]:
        """Each (question, id) with those who made it, the most common first."""
        makers = defaultdict(list)
        for row in self.rows:
            for mistake in row.mistakes:
                makers[mistake].append(row)
        return sorted(makers.items(), key=lambda item: (-len(item[1]), item[0]))

    def moved(self) -> list[tuple[Row, float]]:
        """The rows whose score differs from the last run's, each with that score."""
        pairs = [(row, self.earlier.get(row.seat.identity)) for row in self.rows]
        return [(r, old) for r, old in pairs if old is not None and r.score not in (None, old)]

    def show(self, out: Path) -> None:
        most = number(max_score(self.lab))
        scores = [f"{row.seat.folder}: {number(row.score) or '?'}/{most}" for row in self.rows]
        _list("Scores", scores if len(scores) <= SHOWN else [])
        common = [f"{id} in {where}: {len(rows)}" for (where, id), rows in self.mistakes()[:5]]
        _list("Most common mistakes", common, counted=False)
        flagged = [row for row in self.rows if row.attention]
        _list("Need a person", [f"{row.seat.folder}: {' '.join(row.attention)}" for row in flagged])
        moved = [f"{r.seat.folder}: {number(old)} -> {number(r.score)}" for r, old in self.moved()]
        _list("Scores that moved", moved, most=len(moved))
        _list("No longer in the class", self.gone)
        for title, lines in self.filled.lists.items() if self.filled else ():
            _list(title, lines, most=len(lines))
        reused = sum(row.reused for row in self.rows)
        students = f"{len(self.rows)} student{'s' * (len(self.rows) != 1)}"
        averages = "".join(f", {name} {value:g}" for name, value in self.averages.items())
        say(f"{self.lab.name}: {students}{averages}.", bold=True)
        if self.earlier or reused:
            say(f"Unchanged since an earlier run: {reused}. Scores that moved: {len(moved)}.")
        say(f"Confinement: {self.confinement}.")
        if self.archive:
            say(f"What is out of date from the last run is kept in {self.archive}.")
        say(f"Grades:    {out / GRADES}\nReport:    {out / REPORT}")
        if self.filled:
            column = f"{'a new' if self.filled.added else 'the'} column {self.filled.title!r}"
            say(f"Gradebook: {out / GRADEBOOK}")
            say(f"Entered {self.filled.count}, out of {self.filled.out_of:g} points, in {column}.")
            if self.filled.added:
                say("It had no column named for the lab. To fill one that it has, give --column.")
        if self.failed:
            say("✗ The grader failed on some submissions. Their feedback has the traceback.")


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
