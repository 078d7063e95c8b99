from functools import partial

from rlgrade.checks import Question, Size, draw

from .prediction import REVISITS, TD_ZERO, add, worked

extra_n_step_td = Question("extra_n_step_td", "n-step TD", 5)
check = partial(add, extra_n_step_td)
ANY_N, SMALL_N = draw.count(Size(1, 40)), draw.one_of(2, 3)
TWO_STEPS = worked(depth=2, expected=[1.434, 2.15, 4.1])

check("one_step", "With n = 1 it is TD(0)", TD_ZERO, depth=1, count=6)
check("to_the_end", "Where the episode ends first, only rewards count", depth=20, count=6)
check("returns", "The target is n rewards and a value, all discounted", TWO_STEPS, depth=SMALL_N)
check("revisits", "Each visit's update sees the ones before it", depth=ANY_N, episode=REVISITS)
check("arguments", "The arguments are left unchanged", depth=1, count=4, guarded=True)
