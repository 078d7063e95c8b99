from rlgrade.checks import Question, draw

from .planners import REPEATED, add_draws, dyna_checks, ends, on, plans, visits, worked

dyna_q = Question("dyna_q", "Dyna-Q", 9)
check = dyna_checks(dyna_q, "DynaQ", weight=2, count=4)
check(
    "replay",
    "Each planning step is one more update with alpha, from a remembered step",
    # Each update raises the next one's target: 17.2, 18.84 and 20.398.
    worked(steps=[on(1, 1, 10, 1)], planning_steps=2, expected=[({(1, 1): 14.847625}, 1)]),
    worked(steps=[on(0, 1, 2, 1)], planning_steps=120, alpha=0.01),
    tolerance=1e-5,
    steps=visits(1, ending=0),
    **REPEATED,
)(plans)
check(
    "model",
    "The model holds each pair's last outcome, with its terminated flag",
    worked(steps=[on(0, 1, -5, 3), ends(0, 1, 2, 1)], expected=[({(0, 1): 1.4375}, 1)]),
    worked(steps=[on(0, 0, 1, 1), ends(0, 0, 6, 3), on(1, 2, -3, 2)]),
    weight=2,
    count=12,
    steps=draw.one_of(visits(4), visits(3, 2)),
    draws=draw.derived(lambda Q, steps, **_: 25 if len(steps) % 2 and Q.size < 99 else 8),
)(plans)
add_draws(check, weight=1.5, old=4.8, new=10.5)
