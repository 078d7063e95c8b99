"""Choosing actions. Only frequencies are judged, so random numbers may be drawn in any way."""

from typing import Any

from rlgrade.checks.judges import frequencies
from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers import values as drivers
from .values import REHEARSED

THIRD = 1 / 3


def _tell(q: list[float], legal: list[int] | None, draws: int, **agent: Any) -> str:
    method = "act" if "epsilon" in agent else "get_optimal_action"
    story = f"{method}, {draws:,} times in a state whose actions are worth {show(q, 8)}"
    if legal:
        story += f"\nwith a mask that allows the actions {legal}"
    if "epsilon" in agent:
        story += f"\nwith epsilon={agent['epsilon']}"
    if "epsilon_at_first" in agent:
        story += f", set after the agent was made with epsilon={agent['epsilon_at_first']}"
    return story + REHEARSED * ("rehearsed" in agent)


def _greedy(id: str, title: str, *cases: Case) -> Check:
    judge = frequencies("the actions")
    return Check(id, title, drivers.greedy_counts, judge, _tell, cases, needs=["q_values"])


def _acting(id: str, title: str, *cases: Case) -> Check:
    judge = frequencies("the actions")
    return Check(id, title, drivers.acting_counts, judge, _tell, cases, needs=["q_values"])


OPTIMAL_ACTION = Question(
    "optimal_action",
    "The greedy action",
    6,
    [
        _greedy(
            "best",
            "The action with the highest value is chosen",
            case(q=[1, 4, -2], legal=None, draws=900, expected=[0, 1, 0]),
            case(q=[-6000, -4000, -9000, -2000], legal=None, draws=900, expected=[0, 0, 0, 1]),
            case(q=[3e-7, 0, 1e-7], legal=None, draws=900, expected=[1, 0, 0]),
            case(q=[1, 4, -2], legal=None, draws=900, rehearsed=True, expected=[0, 1, 0]),
        ),
        _greedy(
            "ties",
            "Ties for the highest value are broken uniformly",
            case(q=[0, 0, 0], legal=None, draws=900, expected=[THIRD] * 3),
            case(q=[-1, 2, 0, 2], legal=None, draws=900, expected=[0, 0.5, 0, 0.5]),
            case(q=[-2, -2, -4, -2], legal=None, draws=1500, expected=[THIRD, THIRD, 0, THIRD]),
        ),
        _greedy(
            "mask",
            "Only a legal action is chosen",
            case(q=[5, 1, 2, 3], legal=[1, 2, 3], draws=900, expected=[0, 0, 0, 1]),
            case(q=[-1, 9, -3, -2], legal=[2, 3], draws=900, expected=[0, 0, 0, 1]),
            case(q=[2, 2, 1], legal=[1, 2], draws=900, kind="integer", expected=[0, 1, 0]),
        ),
    ],
)

EPSILON_GREEDY = Question(
    "epsilon_greedy",
    "Exploring among the legal actions",
    6,
    [
        _acting(
            "greedy",
            "With epsilon = 0, a best action is taken, and ties are broken uniformly",
            case(q=[-6000, -2000, -4000], legal=None, epsilon=0, draws=600, expected=[0, 1, 0]),
            case(q=[0, 0, 0], legal=None, epsilon=0, draws=600, expected=[THIRD] * 3),
            case(q=[-1, 2, 0, 2], legal=None, epsilon=0, draws=600, expected=[0, 0.5, 0, 0.5]),
            case(q=[1, 4], legal=None, epsilon=0, draws=600, rehearsed=True, expected=[0, 1]),
        ),
        _acting(
            "exploring",
            "With chance epsilon, any action is taken, the best included",
            case(q=[1, 4, -2], legal=None, epsilon=1, draws=900, expected=[THIRD] * 3),
            case(q=[1, 4, -2], legal=None, epsilon=0.3, draws=2500, expected=[0.1, 0.8, 0.1]),
            case(q=[4, 1], legal=None, epsilon=0.01, draws=1500, expected=[0.995, 0.005]),
            case(
                q=[3, 1, 0, 2],
                legal=None,
                epsilon_at_first=0.1,
                epsilon=0.8,
                draws=900,
                expected=[0.4, 0.2, 0.2, 0.2],
            ),
        ),
        _acting(
            "mask",
            "Neither exploring nor exploiting takes an illegal action",
            case(q=[5, 1, 2, 3], legal=[1, 3], epsilon=0, draws=600, expected=[0, 0, 0, 1]),
            case(q=[5, 1, 2, 3], legal=[1, 3], epsilon=1, draws=600, expected=[0, 0.5, 0, 0.5]),
            case(
                q=[-1, 9, -3, 4, 2, 6],
                legal=[0, 2],
                epsilon=0.6,
                draws=900,
                expected=[0.7, 0, 0.3, 0, 0, 0],
            ),
        ),
    ],
)
