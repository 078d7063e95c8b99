"""The experiments that `rlgrade run lab07` runs: your agent in your worlds, scored in true ones."""

from ..model import TASKS
from . import comparison, gains, leaving

PARTS = [*map(comparison.part, TASKS), gains.PART, leaving.PART]
