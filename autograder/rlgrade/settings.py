"""How a course fits the labs to itself. `staff/course_file.py` reads this from course.toml.

A bundle has the settings of its one lab in course.json, without the seed.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

FULL_MARKS = 100.0


@dataclass(frozen=True)
class Late:
    percent_per_day: float = 0.0  # of the lab's maximum, for each day begun
    grace_minutes: float = 0.0
    max_days: int | None = None  # later work gets 0
    slip_days: int = 0  # for each student and term, spent in order of due dates


@dataclass(frozen=True)
class LabSettings:
    name: str = ""
    title: str = ""
    due: datetime | None = None  # always with an offset
    drop: list[str] = field(default_factory=list)
    points: dict[str, float] = field(default_factory=dict)  # of coded questions, before scaling
    bonus: list[str] = field(default_factory=list)
    written: dict[str, float] = field(default_factory=dict)  # points, for written_1, written_2, ...
    carry_forward: bool = True
    allow: list[str] = field(default_factory=list)  # as "pandas==2.3.3"
    show_public_score: bool = False
    submissions_per_day: int | None = None
    # `staff/course_setup.py` works these two out from the rest.
    skeleton: str = field(default="", repr=False)
    # By experiment, the rows that need dropped code, or None if they all do.
    dropped_rows: dict[str, list[str] | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Course:
    seed: str | None = field(default=None, repr=False)
    timezone: str | None = None  # as "America/New_York"
    late: Late = Late()
    labs: dict[str, LabSettings] = field(default_factory=dict)  # by the kit's name for the lab

    def original(self, name: str) -> str:
        """The kit's name for a lab, given either of its names."""
        return next((lab for lab, its in self.labs.items() if its.name == name), name)

    def renamed(self, name: str) -> str:
        """The course's name for a lab, given either of its names."""
        return self.lab(name).name or name

    def lab(self, name: str) -> LabSettings:
        return self.labs.get(self.original(name), LabSettings())

    def public(self, lab: str) -> Course:
        """All that one lab needs, and no secret."""
        return Course(None, self.timezone, self.late, {self.original(lab): self.lab(lab)})

    def to_json(self, lab: str) -> str:
        return json.dumps(asdict(self.public(lab)), default=datetime.isoformat, indent=1)

    @classmethod
    def from_json(cls, text: str | bytes) -> Course:
        def lab(data: dict[str, Any]) -> LabSettings:
            due = datetime.fromisoformat(data["due"]) if data["due"] else None
            return LabSettings(**{**data, "due": due})

        data = json.loads(text)
        labs = {name: lab(its) for name, its in data["labs"].items()}
        return cls(None, data["timezone"], Late(**data["late"]), labs)
