"""A lab's experiments: seeded runs of a student's code, gathered into tables and figures."""

from rlgrade.experiments.model import Measure, Part, Plot, Results

__all__ = ["Measure", "Part", "Plot", "Results"]
