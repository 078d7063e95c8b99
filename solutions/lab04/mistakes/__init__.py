"""Lab 4's known mistakes: one file for each question, and one of those that questions share."""

from rlgrade.authoring.mistakes import Mistake, listed_in

from . import dyna_q, expected_dyna, policy_value, rollout, rtdp, shared, sweep, uct
from .prioritized_sweeping import sweep as sweeping

BLOCKS = [  # each with its question, and the prefix that a shared mistake's id gets there
    (dyna_q.dyna, "dyna_q", "dyna"),
    (sweeping, "prioritized_sweeping", "sweeping"),
    (expected_dyna.dyna, "expected_dyna", "expected"),
    (policy_value.solve, "policy_value", "evaluation"),
    (rollout.rollout, "rollout", "rollout"),
    (uct.uct, "uct", "uct"),
    (sweep.sweep, "sweep", "sweep"),
    (rtdp.trial, "rtdp", "rtdp"),
]
MISTAKES = [
    Mistake(f"{prefix}_{slip.id}", question, slip.explanation, block(old, new))
    for block, question, prefix in BLOCKS
    for slip in listed_in(shared, question)
    for old, new in slip.edits.items()
    if old in block.code
]
