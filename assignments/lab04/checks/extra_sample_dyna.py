from functools import partial

from rlgrade.checks import Question

from .planners import SAMPLED, dyna_checks, ends, on, plans, visits, worked

extra_sample_dyna = Question("extra_sample_dyna", "Sample updates in place of expected ones", 5)
check = partial(dyna_checks(extra_sample_dyna, "SampleDyna", 3, count=9), weight=1.5, **SAMPLED)
AGED = [ends(3, 1, 8, 1), ends(3, 1, 2, 1), ends(0, 0, 2, 1)]  # old outcomes count as new ones do
check(
    "three",
    "A planning step draws one pair, and updates it three times with alpha",
    worked(steps=[ends(3, 1, 256, 1)], expected=[({(3, 1): 175}, 1)]),  # 64, 112, 148, 175
    worked(steps=[on(1, 1, 17.8, 1)], planning_steps=2),  # each update raises the next target
    steps=visits(1, 1),
    draws=100,
)(plans)
check(
    "samples",
    "Each update draws a new outcome, in proportion to its count",
    worked(steps=[ends(3, 1, r, 1) for r in (8, 8, 0)], draws=600),
    worked(steps=AGED, times=600, alpha=1.0, one_agent=True),
    steps=visits(3),
    draws=200,
)(plans)
