from typing import Any

from rlgrade.checks import Question, call, draw, example
from rlgrade.checks.model import Case

from .tasks import ACTIONS, STATES, WIDE, require_greedy

greedy_policy = Question("greedy_policy", "A greedy policy", 6)


def judge(result: Any, case: Case) -> None:
    require_greedy(result, case.inputs["Q"], 1e-8, "the policy")


@greedy_policy.check(
    "best",
    "Each state's best action gets all of the chance",
    judge=judge,
    weight=2,
    magnitudes=draw.without(draw.TIES, draw.FAR, draw.CLOSE),
)
@example(Q=[[1.0, 3.0, 2.0], [6.0, 4.0, 5.0]])
@example(Q=[[0, 2e-7], [2e-7, 0], [100, 100.005], [100.005, 100], [0, 1e6]])
@example(Q=WIDE["R"])
@greedy_policy.check(
    "ties",
    "Where actions tie, the chances still add up to 1",
    judge=judge,
    magnitudes=[draw.TIES],
    count=4,
)
@example(Q=[[1.0, 3.0, 3.0], [0.0, 0.0, 0.0]])
@example(Q=[[2, 2], [-1, -1]])
def chooses(
    lab: Any,
    Q: Any = draw.values(STATES, ACTIONS, integers=True),
    used: bool = draw.sometimes(),
) -> Any:
    return call(lab.greedy_policy, Q, used=used)
