"""A policy is optimal if it is greedy for the optimal action values, which `expected` holds."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, call, draw, example
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list, show

from . import tasks
from .tasks import ROBOT, WORK

policy_iteration = Question("policy_iteration", "Policy iteration", 14)


def policies_in(result: Any, case: Case) -> list[np.ndarray]:
    listed, shape = as_list(result, "the policies"), case.inputs["R"].shape
    if not listed:
        raise Wrong("your list of policies is empty", "empty")
    return [tasks.as_policy(one, shape, "a policy in your list") for one in listed]


def judge_optimal(result: Any, case: Case) -> None:
    last, Q = policies_in(result, case)[-1], np.array(case.expected)
    tasks.require_greedy(last, Q, 2e-5 * np.abs(Q).max(), "your last policy")


def judge_history(result: Any, case: Case) -> None:
    policies, length = policies_in(result, case), case.inputs.get("length", 0)
    if not np.allclose(policies[0], case.inputs["policy"], atol=1e-6):
        raise Wrong(f"the list should start with `policy`, but starts with {show(result[0])}", "0")
    if len(np.unique(policies, axis=0)) < length:
        raise Wrong(f"this task takes {length} different policies, and your list has fewer", "few")


def corridor(n: int) -> dict[str, Any]:
    """Quit for 1, or go on towards 100. Each round of improvement changes one more state."""
    T, R = np.zeros((n, 2, n)), np.tile([1.0, 0.0], (n, 1))
    T[:, 1], R[-1, 1] = np.eye(n, k=1), 100
    return {"T": T, "R": R, "policy": [[1, 0]] * n, "gamma": 0.95}


check = partial(
    policy_iteration.check,
    judge=judge_optimal,
    # With huge values, rounding comes near the handout's 1e-8.
    magnitudes=[one for one in tasks.NO_NEAR_TIES if one not in (draw.HUGE, draw.DEEP)],
    seconds=10,
    count=4,
    hidden=2,
    needs=["action_values", "greedy_policy", "evaluate_by_sweeps", "evaluate_exactly"],
)
VALUES = draw.answers(
    "evaluate_exactly",
    lambda T, R, policy, gamma, best, **_: [
        (T, R, one, gamma) for one in (policy, best[0][1], np.full(R.shape, 1 / R.shape[1]))
    ],
)
alone = partial(
    check, T=tasks.ONE_STEP, where=tasks.no_ties, needs=[], best=tasks.GREEDY_FOR_R, values=VALUES
)


@alone("one_step", "If every episode lasts one step, it finds the best rewards", weight=0.5)
@check("optimal", "The last policy is optimal", weight=2, count=12, seconds=30)
@example(**ROBOT, policy=WORK, expected=[[80 / 7, 39 / 7], [80 / 7, 100 / 7]])
@example(**corridor(52))
@example(**tasks.WIDE, policy=tasks.LAST_ACTION[:, ::-1])
@example(T=[[[0], [0]]], R=[[1000, 1000.1]], policy=[[1, 0]], gamma=0.9, expected=[[1000, 1000.1]])
@example(T=[[[0], [0]]], R=[[1e-5, 2e-5]], policy=[[1, 0]], gamma=0.9, expected=[[1e-5, 2e-5]])
@alone("random_start", "It may start from a policy of chances", policy=tasks.RANDOM_POLICY)
@example(T=[[[0], [0]]], R=[[2, 1]], policy=[[0.75, 0.25]], gamma=0.9, expected=[[2, 1]])
@check("history", "The list holds every policy, from the given one on", judge=judge_history)
@example(**corridor(3), length=4)
def iterates(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.REWARDS,
    policy: Any = tasks.ONE_HOT_POLICY,
    gamma: float = draw.discount(0.0),
    best: Any = (),
    values: Any = (),
    used: bool = draw.sometimes(),
    length: int = 0,
) -> Any:
    answers = {"greedy_policy": best, "evaluate_exactly": values, "evaluate_by_sweeps": values}
    with tasks.correct_helpers(lab, T, R, bool(best), **answers), tasks.limit_evaluations(lab, 300):
        if used and not best:
            lab.policy_iteration(T.copy(), -R, policy.copy(), gamma)
        return call(lab.policy_iteration, T, R, policy, gamma)


# State 0 leads to either of two states that are worth the same, so all policies tie.
TIED_T = np.array([[[0, 1, 0], [0, 0, 1]], [[0, 0, 0]] * 2, [[0, 0, 0]] * 2], float)
STORY = """policy_iteration(T, R, policy=[[1, 0], [1, 0], [1, 0]], gamma=0.9), where every
reward is 2, except in state 0. Its two actions pay 0, and lead to the final states 1 and 2.
As rounding might, the check takes 1e-12 off the value of the state that state 0 leads to."""
TIED_Q = np.array([[1.8, 1.8], [2, 2], [2, 2]])


@check(
    "ties",
    "It stops when actions tie, in spite of rounding",
    T=TIED_T,
    needs=["greedy_policy"],
    story=STORY,
)
@example(R=np.array([[0.0, 0.0], [2, 2], [2, 2]]), expected=TIED_Q)
def ties(lab: Any, T: Any, R: Any) -> Any:
    def _rounded(T: Any, R: Any, policy: Any, *args: Any, **kwargs: Any) -> Any:
        V = exact(T, R, policy, *args, **kwargs)
        V = V.copy() if hasattr(V, "copy") else list(V)
        V[1 + np.argmax(policy[0])] -= 1e-12
        return V

    V, Q = [((T, R), TIED_Q[:, 0])], [((T, R), TIED_Q)]
    answers = {"action_values": Q, "evaluate_exactly": V, "evaluate_by_sweeps": V}
    with tasks.correct_helpers(lab, T, R, True, **answers):
        exact = lab.evaluate_exactly
        with (
            replaced(lab, "evaluate_exactly", _rounded),
            tasks.limit_evaluations(lab, 50, "endless"),
        ):
            return lab.policy_iteration(T, R, np.array([[1.0, 0.0]] * 3), 0.9)
