from rlgrade.checks import Question, Size, draw

from .planners import REPEATED, add_draws, dyna_checks, ends, on, plans, visits, worked

expected_dyna = Question("expected_dyna", "Dyna with expected updates", 9)
check = dyna_checks(expected_dyna, "ExpectedDyna", weight=1.5, count=4)
check(
    "backup",
    "An expected update has step size 1, and stops at a terminated outcome",
    # The direct update gives 11.05, and the first expected one 18.84.
    worked(steps=[on(1, 1, 10, 1)], planning_steps=2, expected=[({(1, 1): 25.072}, 1)]),
    **REPEATED,
)(plans)
check(
    "counts",
    "Each outcome weighs as much as it has occurred",
    worked(steps=[ends(0, 1, r, 2) for r in (0, 0, 9)], draws=60, expected=[({(0, 1): 3}, 1)]),
    worked(steps=[on(0, 1, 2, 1), ends(0, 1, 9, 2), on(0, 1, -3, 2)], times=1100, draws=1),
    weight=3,
    count=12,
    steps=visits(draw.count(Size(3, 60))),
)(plans)
add_draws(check, weight=1, old=13.2, new=15)
