"""A graded class in figures and lists, for the terminal and the report."""

from __future__ import annotations

import statistics
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rlgrade.checks.model import Lab
from rlgrade.results import Outcome
from rlgrade.staff.classroom.gradebooks.filling import FillResult
from rlgrade.staff.classroom.scoring.groups import Group
from rlgrade.staff.classroom.scoring.rows import GRADED, Row, number

BINS = 10


@dataclass
class Summary:
    lab: Lab
    rows: list[Row]
    earlier: dict[str, float]  # the last run's scores, by identity
    absent: list[Row]  # the rows that are not in this download, and keep their earlier result
    archive: Path | None  # where outdated tables were set aside
    filled: FillResult | None
    edited: list[str] = field(default_factory=list)  # copies of grades.csv that people changed
    waiting: list[str] = field(default_factory=list)  # named in a decision, with no work yet
    not_returned: list[str] = field(default_factory=list)  # left out of feedback.zip, and why
    similar: int = 0  # pairs in the similarity report

    @cached_property
    def graded(self) -> list[Row]:
        """The rows with the status `graded`. The statistics use only these."""
        return [row for row in self.rows if row.status == GRADED]

    @property
    def flagged(self) -> list[Row]:
        """The rows under "Need a person". Those that only lack written answers come last."""
        return sorted((row for row in self.rows if row.reasons), key=lambda row: not row.attention)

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
        return any(row.grader_failed for row in self.rows)

    @property
    def confinement(self) -> str:
        if not self.graded:
            return "no code was run"
        means = {", ".join(row.confinement) or "none" for row in self.graded}
        return "; ".join(sorted(means))

    def histogram(self) -> list[tuple[str, int]]:
        """Ten equal bins, and one more for full marks."""
        most = self.lab.full_marks
        counts = Counter(min(BINS, int(score * BINS / most)) for score in self.scores)
        labels = [f"{number(n * most / BINS)}+" for n in range(BINS)] + [number(most)]
        return [(label, counts[n]) for n, label in enumerate(labels)]

    def question(self, id: str) -> tuple[float, Counter[Outcome]]:
        """Its mean score, and how many students had each outcome."""
        total = sum(row.points.get(id) or 0 for row in self.graded)
        outcomes = Counter(row.outcomes[id] for row in self.graded if id in row.outcomes)
        return total / max(1, outcomes.total()), outcomes

    def groups(self) -> list[tuple[Group, list[Row]]]:
        """Each mistake with those who made it, the most common first."""
        found: dict[str, tuple[Group, list[Row]]] = {}
        for row in self.rows:
            for group in row.groups:
                found.setdefault(group.id, (group, []))[1].append(row)
        return sorted(found.values(), key=lambda item: (-len(item[1]), item[0].id))

    def moved(self) -> list[tuple[Row, float]]:
        """The rows whose score differs from the last run's, each with that score."""
        pairs = [(row, self.earlier.get(row.folder.identity)) for row in self.rows]
        return [(r, old) for r, old in pairs if old is not None and r.score not in (None, old)]
