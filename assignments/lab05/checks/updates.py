"""The semi-gradient update, on features that overlap and are not all 0 or 1."""

from typing import Any

from rlgrade.checks.judges import close
from rlgrade.checks.loops import UPDATE
from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers import updates as drivers
from .values import REHEARSED

#                      x(s, 0)       x(s, 1)       x(s, 2)          their values under W
FEATURES = [
    [[1.0, 0.0, 0.0], [2.0, 0.5, 0.0], [0.0, 1.0, 1.0]],  # state 0:   1    3    1
    [[0.0, 2.0, 1.0], [1.0, 3.0, 0.0], [0.5, 0.0, 3.0]],  # state 1:   3    7   -2.5
]
W = [1.0, 2.0, -1.0]
SIGNED = [[[1.0, -1.0, 0.0], *FEATURES[0][1:]], FEATURES[1]]  # x(0, 0) is now worth -1


def tell_steps(steps: list[list[Any]]) -> str:
    calls = (", ".join(f"{k}={v}" for k, v in zip(UPDATE, step, strict=True)) for step in steps)
    return "\n".join(f"update({call})" for call in calls)


def _tell_update(
    features: list[Any], w: list[float], steps: list[Any], alpha: float, gamma: float, **rest: Any
) -> str:
    used = dict.fromkeys((state, action) for state, action, *_ in steps)
    lines = [tell_steps(steps), f"with alpha={alpha}, gamma={gamma} and w={show(w)}"]
    lines += [f"x({s}, {a}) = {show(features[s][a])}" for s, a in used]
    if "agent" in rest:
        there = dict.fromkeys(step[3] for step in steps)
        lines += [f"the actions of state {s} have the features {show(features[s])}" for s in there]
        if rest.get("legal"):
            lines += [f"next_info allows the actions {rest['legal']}"]
    else:
        lines += ["next_value is a stand-in that gives 10 * next_state + next_action"]
        if rest.get("masked"):
            lines[-1] += (
                f", less {drivers.MASKED_OUT:g} if it is passed next_info, which has a mask"
            )
    if rest.get("replaced"):
        lines += ["encoder.w is replaced by a copy of itself before each update"]
    return "\n".join(lines)


def _tell_next_value(
    features: list[Any], w: list[float], next_action: int, legal: Any = None, **rest: Any
) -> str:
    story = f"next_value with next_action={next_action}, epsilon=0.6, gamma=0.8 and w={show(w)}"
    story += f"\nwhere the next state's actions have the features {show(features)}"
    if legal:
        story += f"\nand next_info allows the actions {legal}"
    return story + REHEARSED * ("rehearsed" in rest)


def _steps(*steps: list[Any], expected: list[float], **more: Any) -> Case:
    usual = {"features": FEATURES, "w": W, "steps": steps, "alpha": 0.1, "gamma": 0.8}
    return case(expected=expected, **usual | more)


def _shared(id: str, title: str, *cases: Case, weight: float = 1) -> Check:
    return Check(id, title, drivers.shared_update, close("w"), _tell_update, cases, weight)


TD_UPDATE = Question(
    "td_update",
    "The semi-gradient update",
    12,
    [
        _shared(
            "step",
            "The weights move by alpha times the TD error times the features",
            # The target is 2 + 0.8 * 10 = 10 and the estimate 1, so w[0] gains 0.1 * 9.
            _steps([0, 0, 2.0, 1, 0, False, False], expected=[1.9, 2, -1]),
            _steps([0, 2, 2.0, 1, 0, False, False], expected=[1, 2.9, -0.1]),
            _steps([0, 1, -1.0, 1, 2, False, False], expected=[2.12, 2.28, -1]),
            _steps([1, 2, -4.0, 0, 1, False, False], expected=[0.965, 2, -1.21]),
            _steps([0, 0, -207.0, 1, 0, False, False], expected=[-19, 2, -1]),
            _steps([0, 0, 2.0, 1, 0, False, False], gamma=0, expected=[1.1, 2, -1]),
            _steps([0, 0, 2.0, 1, 0, False, False], features=SIGNED, expected=[2.1, 0.9, -1]),
            weight=2,
        ),
        _shared(
            "endings",
            "Termination stops the bootstrapping, and a time limit does not",
            _steps([0, 1, 2.0, 1, 2, False, False], expected=[2.72, 2.43, -1]),
            _steps([0, 1, 2.0, 1, 2, True, False], expected=[0.8, 1.95, -1]),
            _steps([0, 1, 2.0, 1, 2, False, True], expected=[2.72, 2.43, -1]),
            _steps([0, 1, 2.0, 1, 2, True, True], expected=[0.8, 1.95, -1]),
            _steps([0, 1, 0.0, 1, 2, True, False], expected=[0.4, 1.85, -1]),
            weight=2,
        ),
        _shared(
            "sequence",
            "Each update starts from the last one's weights, and passes next_info on",
            _steps(*[[0, 0, 2.0, 1, 0, False, False]] * 2, expected=[2.71, 2, -1]),
            _steps(
                [0, 0, 2.0, 1, 0, False, False],
                [0, 1, 2.0, 1, 0, False, False],
                expected=[2.94, 2.26, -1],
            ),
            _steps([0, 0, 2.0, 1, 0, False, False], masked=True, expected=[1.5, 2, -1]),
            _steps(*[[0, 0, 2.0, 1, 0, False, False]] * 2, replaced=True, expected=[2.71, 2, -1]),
        ),
    ],
)


def _method(agent: str, title: str, values: list[Case], updates: list[Case]) -> list[Check]:
    def told(cases: list[Case]) -> list[Case]:
        return [Case({"agent": agent, **each.inputs}, each.expected) for each in cases]

    return [
        Check(
            "next_value",
            title,
            drivers.next_value,
            close("next_value"),
            _tell_next_value,
            told(values),
            weight=3,
        ),
        Check(
            "update",
            "A whole update uses that value",
            drivers.method_update,
            close("w"),
            _tell_update,
            told(updates),
            needs=["td_update"],
        ),
    ]


NEXT = FEATURES[1]
NEGATIVE = [-1.0, -1.0, -1.0]  # weights under which state 1's actions are worth -3, -4 and -3.5

SARSA = Question(
    "sarsa",
    "Semi-gradient SARSA",
    4,
    _method(
        "SemiGradientSarsa",
        "The next state is worth what its chosen action is worth",
        [
            case(features=NEXT, w=W, next_action=1, expected=7),
            case(features=NEXT, w=W, next_action=0, expected=3),
            case(features=NEXT, w=NEGATIVE, next_action=2, expected=-3.5),
            case(features=NEXT, w=W, next_action=1, legal=[1, 2], expected=7),
            case(features=NEXT, w=W, next_action=1, rehearsed=True, expected=7),
        ],
        [
            _steps([0, 1, 2.0, 1, 0, False, False], expected=[1.28, 2.07, -1]),
            _steps([0, 1, 2.0, 1, 2, False, True], expected=[0.4, 1.85, -1]),
            _steps([0, 1, 2.0, 1, 1, True, False], expected=[0.8, 1.95, -1]),
        ],
    ),
)

Q_LEARNING = Question(
    "q_learning",
    "Semi-gradient Q-learning",
    6,
    _method(
        "SemiGradientQLearning",
        "The next state is worth what its best legal action is worth",
        [
            case(features=NEXT, w=W, next_action=1, expected=7),
            case(features=NEXT, w=W, next_action=2, expected=7),
            case(features=NEXT, w=NEGATIVE, next_action=1, expected=-3),
            case(features=NEXT, w=W, next_action=2, legal=[0, 2], expected=3),
            case(features=NEXT, w=NEGATIVE, next_action=1, legal=[1, 2], expected=-3.5),
            case(features=NEXT, w=[-5000.0] * 3, next_action=0, expected=-15000),
            case(features=NEXT, w=W, next_action=1, rehearsed=True, expected=7),
        ],
        [
            _steps([0, 1, 2.0, 1, 0, False, False], expected=[1.92, 2.23, -1]),
            _steps([0, 1, 2.0, 1, 2, False, True], legal=[0, 2], expected=[1.28, 2.07, -1]),
            _steps([0, 1, 2.0, 1, 1, True, False], expected=[0.8, 1.95, -1]),
        ],
    ),
)
