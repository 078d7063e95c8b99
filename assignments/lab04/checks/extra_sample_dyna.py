from functools import partial

from rlgrade.checks import Question, draw

from .planners import add_shared, ends, on, plans, visits, worked

extra_sample_dyna = Question("extra_sample_dyna", "Sample updates in place of expected ones", 5)
add_shared(extra_sample_dyna, "SampleDyna", each=3, count=9)
check = partial(extra_sample_dyna.check, weight=1.5, hidden=1, kind="SampleDyna", alpha=0.25)
SMALL = {"Q": draw.values(3, 2), "gamma": 0.8, "planning_steps": 1}
AGED = [ends(3, 1, 8, 1), ends(3, 1, 2, 1), ends(0, 0, 2, 1)]  # old outcomes count as new ones do
check(
    "three",
    "A planning step draws one pair, and updates it three times with alpha",
    worked(steps=[ends(3, 1, 256, 1)], expected=[({(3, 1): 175}, 1)]),  # 64, 112, 148, 175
    worked(steps=[on(1, 1, 17.8, 1)], planning_steps=2),  # each update raises the next target
    count=1,
    steps=visits(1, 1),
    draws=100,
    **SMALL,
)(plans)
check(
    "samples",
    "Each update draws a new outcome, in proportion to its count",
    worked(steps=[*[ends(3, 1, 8, 1)] * 2, ends(3, 1, 0, 1)], draws=600),
    worked(steps=AGED, times=600, alpha=1.0, one_agent=True),
    count=1,
    steps=visits(3),
    draws=200,
    **SMALL,
)(plans)
