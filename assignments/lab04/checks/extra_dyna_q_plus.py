from functools import partial

from rlgrade.checks import Question, draw

from .planners import add_shared, ends, on, plans, visits, worked

extra_dyna_q_plus = Question("extra_dyna_q_plus", "Dyna-Q+", 5)
add_shared(extra_dyna_q_plus, "DynaQPlus", count=9)
check = partial(extra_dyna_q_plus.check, weight=1.5, count=2, hidden=1, kind="DynaQPlus")
RATES = {"alpha": 0.25, "gamma": 0.8, "planning_steps": 1, "kappa": draw.between(0.3, 2, 0.0)}
check(
    "bonus",
    "Planning adds kappa * sqrt(tau) to the reward, by a clock that never restarts",
    worked(  # tau = 4 for (0, 0), whose target is then 3 + 1
        Q=[[2], [5], [-4]],
        steps=[ends(0, 0, 3, 2), *[ends(1, 0, 9, 2)] * 4],
        kappa=0.5,
        expected=[({(0, 0): 2.5}, 0.5), ({(1, 0): 6.75}, 0.5)],
    ),
    worked(Q=[[2], [5]], steps=[on(1, 0, 9, 1)], kappa=0.5, planning_steps=2, draws=2),
    worked(Q=[[2, 1]], steps=[ends(0, 0, 3, 0)] * 2, kappa=0.5, times=1100, draws=4),
    Q=draw.values(3, 1),
    steps=visits(4, 3),
    draws=30,
    **RATES,
)(plans)
check(
    "untried",
    "A visited state's untried actions pay 0 and stay put, until they are tried",
    worked(  # tau = 1 for the untried (0, 0), whose target is 2 + 0.8 * 3.05
        Q=[[2, 1], [3, 9]],
        steps=[on(0, 1, 2, 1)],
        kappa=2,
        expected=[({(0, 0): 2.61}, 0.5), ({(0, 1): 4.5875}, 0.5)],
    ),
    worked(steps=[*[on(1, 0, 3, 2)] * 3, on(0, 0, 6, 2), on(0, 1, 2, 1)], kappa=2),
    Q=draw.values(2, 2),
    steps=visits(1, 2, 1),
    draws=100,
    **RATES,
)(plans)
