from rlgrade.checks import Question, Size, draw

from .planners import SMALL, add_draws, add_shared, ends, on, plans, visits, worked

expected_dyna = Question("expected_dyna", "Dyna with expected updates", 9)
add_shared(expected_dyna, "ExpectedDyna", weight=1.5, count=4)
expected_dyna.check(
    "backup",
    "An expected update has step size 1, and stops at a terminated outcome",
    worked(steps=[on(0, 1, 2, 1)], planning_steps=1, expected=[({(0, 1): 9.2}, 1)]),
    worked(steps=[ends(0, 1, 2.5, 1)], planning_steps=1, expected=[({(0, 1): 2.5}, 1)]),
    # The direct update gives 11.05, and the first expected one 18.84.
    worked(steps=[on(1, 1, 10, 1)], planning_steps=2, expected=[({(1, 1): 25.072}, 1)]),
    weight=2,
    kind="ExpectedDyna",
    Q=SMALL,
    planning_steps=draw.count(Size(1, 9)),
)(plans)
expected_dyna.check(
    "counts",
    "Each outcome weighs as much as it has occurred",
    worked(
        steps=[*[ends(0, 1, 0, 2)] * 2, ends(0, 1, 9, 2)], draws=60, expected=[({(0, 1): 3}, 1)]
    ),
    worked(steps=[on(0, 1, 2, 1), on(0, 1, -3, 2)], draws=60, expected=[({(0, 1): 2.3}, 1)]),
    worked(steps=[on(0, 1, 2, 1), ends(0, 1, 9, 2), on(0, 1, -3, 2)], times=1100, draws=1),
    weight=3,
    count=12,
    kind="ExpectedDyna",
    steps=visits(draw.count(Size(3, 60))),
    planning_steps=1,
)(plans)
add_draws(expected_dyna, "ExpectedDyna", 1.5, old=13.2, new=15)
