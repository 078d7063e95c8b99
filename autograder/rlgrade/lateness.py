"""What late work costs, in `grade` and on Gradescope."""

from __future__ import annotations

import math
from dataclasses import dataclass
from datetime import datetime

from rlgrade.settings import Late

DAY = 24 * 60 * 60  # seconds, also when the clocks change


@dataclass(frozen=True)
class Lateness:
    days: int = 0  # each day begun, after the grace
    slip_days: int = 0  # those of them that are free
    percent: float = 0.0  # of the lab's maximum
    too_late: bool = False

    @classmethod
    def of(cls, submitted: datetime, due: datetime, policy: Late, slip_days_left: int) -> Lateness:
        seconds = int(submitted.timestamp()) - due.timestamp() - 60 * policy.grace_minutes
        days = max(0, math.ceil(seconds / DAY))
        if policy.max_days is not None and days > policy.max_days:
            return cls(days, too_late=True)
        free = min(days, slip_days_left)
        return cls(days, free, (days - free) * policy.percent_per_day)

    def cost(self, earned: float, maximum: float) -> float:
        return earned if self.too_late else min(earned, round(maximum * self.percent / 100, 2))

    def __str__(self) -> str:
        text = "1 day late" if self.days == 1 else f"{self.days} days late"
        if self.too_late:
            return f"{text}, which is past the last day"
        return f"{text}, with slip days for {self.slip_days}" if self.slip_days else text
