"""The epsilon-greedy policy: its probabilities exactly, and its draws by their frequencies."""

from functools import partial
from typing import Any

from rlgrade.checks.judges import close, frequencies
from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers.agents import actions
from ..drivers.functions import probabilities


def tell_act(
    Q: Any,
    state: int,
    epsilon: float,
    draws: int,
    values: Any = None,
    first_epsilon: float | None = None,
) -> str:
    story = f"act({state}), {draws:,} times, with epsilon={epsilon} and Q[{state}]={show(Q[state])}"
    if values is not None:
        story += f"\nin a subclass whose values({state}) is {show(values)}"
    if first_epsilon is not None:
        story += f"\nafter the agent had acted with epsilon={first_epsilon} and other values in Q"
    return story


def draws(q: list[float], epsilon: float, count: int, chances: list[float], **more: Any) -> Case:
    """The agent acts in state 1. The rows around it would lead to other actions."""
    decoy = [-value for value in q]
    return case(
        Q=[decoy, q, decoy], state=1, epsilon=epsilon, draws=count, expected=chances, **more
    )


probs_check = partial(
    Check,
    driver=probabilities,
    judge=close("the probabilities"),
    story="epsilon_greedy_probs(q={q}, epsilon={epsilon})",
)
act_check = partial(Check, driver=actions, judge=frequencies("the actions"), story=tell_act)

EPSILON_GREEDY = Question(
    "epsilon_greedy",
    "Act epsilon-greedily",
    8,
    [
        probs_check(
            "probs",
            "All actions share epsilon, and the best one gets the rest",
            weight=2,
            cases=[
                case(q=[1, 0], epsilon=0.2, expected=[0.9, 0.1]),
                case(q=[2, 5, -1], epsilon=0.3, expected=[0.1, 0.8, 0.1]),
                case(q=[-7, -9, -4, -2], epsilon=0.6, expected=[0.15, 0.15, 0.15, 0.55]),
                case(q=[-8000, -2000, -5000], epsilon=0.0, expected=[0, 1, 0]),
                case(q=[4, 1, 6, 2], epsilon=1.0, expected=[0.25, 0.25, 0.25, 0.25]),
                case(q=[0, 3e-7, 1e-7], epsilon=0.1, expected=[1 / 30, 28 / 30, 1 / 30]),
                case(q=[-3, 0, -1], epsilon=0.3, expected=[0.1, 0.8, 0.1]),
                case(q=[0, 2, -2], epsilon=0.3, expected=[0.1, 0.8, 0.1]),
            ],
        ),
        probs_check(
            "probs_ties",
            "Actions that tie for the best value share the greedy probability",
            weight=2,
            cases=[
                case(q=[0, 0], epsilon=0.0, expected=[0.5, 0.5]),
                case(q=[1, 1, 0], epsilon=0.0, expected=[0.5, 0.5, 0]),
                case(q=[3, 3, 8], epsilon=0.3, expected=[0.1, 0.1, 0.8]),
                case(q=[-2, -5, -2, -2, -3], epsilon=0.25, expected=[0.3, 0.05, 0.3, 0.3, 0.05]),
            ],
        ),
        act_check(
            "act",
            "`act` explores with probability epsilon, among all actions",
            weight=2,
            cases=[
                draws([-8000, -2000, -5000], 0.0, 100, [0, 1, 0]),
                draws([1, 4, 2], 1.0, 1000, [1 / 3, 1 / 3, 1 / 3]),
                draws([5, 1, 2], 0.3, 2000, [0.8, 0.1, 0.1]),
                draws([-3, -6, -5, -2], 0.6, 1500, [0.15, 0.15, 0.15, 0.55]),
                draws([0, 3e-7, 1e-7], 0.0, 100, [0, 1, 0]),
                draws([-3, 0, -1], 0.0, 100, [0, 1, 0]),
                draws([0, 2, -2], 0.0, 100, [0, 1, 0]),
            ],
        ),
        act_check(
            "act_ties",
            "`act` breaks ties at random",
            weight=0.5,
            cases=[
                draws([0, 0, 0], 0.0, 500, [1 / 3, 1 / 3, 1 / 3]),
                draws([1, 1, 0], 0.0, 500, [0.5, 0.5, 0]),
                draws([-5, -2, -7, -2, -2], 0.0, 600, [0, 1 / 3, 0, 1 / 3, 1 / 3]),
            ],
        ),
        act_check(
            "act_both",
            "`act` is fair to tied actions while it also explores",
            weight=0.5,
            cases=[draws([4, -2, 4], 0.5, 2500, [5 / 12, 1 / 6, 5 / 12])],
        ),
        act_check(
            "act_reads",
            "`act` reads `values` and `epsilon` afresh each time",
            cases=[
                draws([5, 1, 2], 0.0, 100, [0, 1, 0], values=[1, 6, 3]),
                draws([1, 4, 2], 0.0, 300, [0, 1, 0], first_epsilon=0.9),
            ],
        ),
    ],
)
