from functools import partial

from rlgrade.checks import Question, draw

from .planners import SAMPLED, dyna_checks, ends, on, plans, visits, worked

extra_dyna_q_plus = Question("extra_dyna_q_plus", "Dyna-Q+", 5)
check = partial(dyna_checks(extra_dyna_q_plus, "DynaQPlus", count=9), **SAMPLED)
check = partial(check, weight=1.5, count=2, kappa=draw.between(0.3, 2, 0.0))
STALE = [ends(0, 0, 3, 2), *[ends(1, 0, 9, 2)] * 4]  # tau = 4 for (0, 0), whose target is 3 + 1
STALE_RESULTS = [({(0, 0): 2.5}, 0.5), ({(1, 0): 6.75}, 0.5)]
UNTRIED_RESULTS = [({(0, 0): 2.61}, 0.5), ({(0, 1): 4.5875}, 0.5)]  # 2 + 0.8 * 3.05 is a target
check(
    "bonus",
    "Planning adds kappa * sqrt(tau) to the reward, by a clock that never restarts",
    worked(Q=[[2], [5], [-4]], steps=STALE, kappa=0.5, expected=STALE_RESULTS),
    worked(Q=[[2], [5]], steps=[on(1, 0, 9, 1)], kappa=0.5, planning_steps=2, draws=2),
    worked(Q=[[2, 1]], steps=[ends(0, 0, 3, 0)] * 2, kappa=0.5, times=1100, draws=4),
    Q=draw.values(3, 1),
    steps=visits(4, 3),
    draws=30,
)(plans)
check(
    "untried",
    "A visited state's untried actions pay 0 and stay put, until they are tried",
    worked(Q=[[2, 1], [3, 9]], steps=[on(0, 1, 2, 1)], kappa=2, expected=UNTRIED_RESULTS),
    worked(steps=[*[on(1, 0, 3, 2)] * 3, on(0, 0, 6, 2), on(0, 1, 2, 1)], kappa=2),
    Q=draw.values(2, 2),
    steps=visits(1, 2, 1),
    draws=100,
)(plans)
