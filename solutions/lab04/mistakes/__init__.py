"""Lab 4's known mistakes: one file for each question, and two of those that questions share."""

from rlgrade.authoring.mistakes import Mistake, listed_in

from . import backups, dyna_q, dynas, expected_dyna, rtdp, sweep

MISTAKES = [
    Mistake(f"{prefix}_{shared.id}", question, shared.explanation, block(*shared.edits))
    for module, question, prefix, block in [
        (dynas, "dyna_q", "dyna", dyna_q.dyna),
        (dynas, "expected_dyna", "expected", expected_dyna.dyna),
        (backups, "sweep", "sweep", sweep.sweep),
        (backups, "rtdp", "rtdp", rtdp.trial),
    ]
    for shared in listed_in(module, question)
]
