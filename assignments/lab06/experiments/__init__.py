"""The experiments that `rlgrade run lab06` runs on your agents, in the true world."""

from . import one_step, random_walk, traces

PARTS = [
    one_step.WARM_UP,
    *one_step.PARTS,
    *traces.PARTS,
    one_step.WINDY_C,
    one_step.FROM_ZERO,
    traces.STABILITY,
    traces.WHEN_THEY_HELP,
    *random_walk.PARTS,
]
