"""What a lab declares, as `PARTS` in `assignments/<name>/experiments`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rlgrade import course
from rlgrade.errors import UserError

# results[variant][key] holds what each run returned under that key: an array whose first axis is
# the run, or a list if their shapes differ. A variant that did not finish is left out.
Results = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Measure:
    """A column of a part's table: one number from each run. A run that gives NaN is not counted."""

    key: str
    title: str
    digits: int = 1
    # A median suits a number with rare, huge values. A share is of the runs that gave True.
    statistic: Literal["mean", "median", "share"] = "mean"
    most: float = float("inf")  # no run can give more, so no expected range may


@dataclass(frozen=True)
class Plot:
    name: str  # the file is <part>-<name>.png
    caption: str
    draw: Callable[[Any, Results], None]  # draws on an empty Matplotlib Figure
    size: tuple[float, float] = (9.0, 4.0)  # in inches


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    about: str  # what is run
    # One run, as `trial(lab, seed, **settings)`, where `lab` is the student's module. It returns
    # numbers and arrays by key.
    trial: Callable[..., Mapping[str, Any]]
    variants: Mapping[str, Mapping[str, Any]]  # the table's rows, each with its own settings
    measures: Sequence[Measure]
    runs: int
    settings: Mapping[str, Any] = field(default_factory=dict)  # shared by the variants
    quick: Mapping[str, Any] = field(default_factory=dict)  # settings that --quick overrides
    exact: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # more rows, by key
    plots: Sequence[Plot] = ()
    lesson: str = ""  # what holds whatever the seed
    optional: bool = False  # run only when asked for by name
    short: bool = False  # it takes only a moment, so it runs before the others
    timed: bool = False  # show each variant's processor time too
    survey: int = 30  # how many runs of the reference the handout's expected results rest on
    seconds: float = 600.0  # processor time for one run: this stops endless loops, not slow code


def parts_of(lab: str, wanted: Sequence[str] = ()) -> list[Part]:
    """The parts named by an id, the start of some ids, or "all". By default, the required ones."""
    if not any(course.public_folder(lab).glob("experiments*")):
        raise UserError(f"{lab} has no experiments.")
    parts = []
    for part in course.module(f"assignments.{course.original(lab)}.experiments").PARTS:
        dropped = course.settings().lab(lab).dropped_rows.get(part.id, [])
        if dropped is not None:  # None drops the whole part
            variants = {name: row for name, row in part.variants.items() if name not in dropped}
            parts.append(replace(part, variants=variants))
    if not parts:
        raise UserError(f"{lab} has no experiments in this course.")
    chosen = set() if wanted else {part.id for part in parts if not part.optional}
    for name in (name.strip().lower() for names in wanted for name in names.split(",")):
        found = [part.id for part in parts if name in ("all", part.id)]
        found = found or [part.id for part in parts if name and part.id.startswith(name)]
        if not found:
            listing = "".join(f"\n  {part.id}: {part.title}" for part in parts)
            raise UserError(f"{lab} has no part {name!r}. Choose `all`, or from:{listing}")
        chosen.update(found)
    return [part for part in parts if part.id in chosen]
