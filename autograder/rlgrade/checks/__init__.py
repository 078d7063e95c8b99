"""What a lab's checks are written with. docs/adding-a-lab.md shows how."""

from rlgrade.checks import draw, experience
from rlgrade.checks.history import beforehand, call, unchanged
from rlgrade.checks.model import Lab, Question, Wrong, example, questions_in
from rlgrade.checks.observations import Observed, Sample, note, summed_up
from rlgrade.checks.plans import Size
from rlgrade.checks.stand_ins import fill, overruled

__all__ = [
    "Lab",
    "Observed",
    "Question",
    "Sample",
    "Size",
    "Wrong",
    "beforehand",
    "call",
    "draw",
    "example",
    "experience",
    "fill",
    "note",
    "overruled",
    "questions_in",
    "summed_up",
    "unchanged",
]
