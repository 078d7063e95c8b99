"""The experiments that `rlgrade run lab07` runs: your agent in your worlds, scored in true ones."""

from ..model import TASKS
from . import comparison, leaving, sweep

PARTS = [*map(comparison.part, TASKS), *map(sweep.part, TASKS), leaving.PART]
