from functools import partial

from rlgrade.checks import Question, draw

from .agents import SMALL_ALPHA
from .prediction import REVISITS, TD_ZERO, add, worked

extra_td_lambda = Question("extra_td_lambda", "TD(λ)", 5)
check = partial(add, extra_td_lambda, depth=draw.between(0.3, 0.95, 1.0))
HALF = worked(depth=0.5, expected=[1.42725, 2.105, 4.1])

check("lambda_zero", "With λ = 0 it is TD(0)", TD_ZERO, depth=0.0, count=6)
check("decay", "Earlier states share in an error, less by γλ for each step", HALF, weight=2)
check(
    "revisits",
    "A revisit adds 1 to the trace, and each error uses the values as they stand",
    worked(V=[0, 0, 0], episode=([0, 0, 1], [0, 0, 1]), depth=0.5, expected=[0.06525, 0.1, 0]),
    episode=REVISITS,
    alpha=SMALL_ALPHA,
)
check("arguments", "The arguments are left unchanged", depth=0.0, count=4, guarded=True)
