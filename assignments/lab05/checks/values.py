"""Action values, and which actions are legal."""

from typing import Any

import numpy as np

from rlgrade.checks.judges import close, near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_list, show

from ..drivers import values as drivers
from ..drivers.stand_ins import MASK, info_for

REHEARSED = "\nafter the same call was made with the signs of w reversed"


def _call(info: Any, n_actions: int) -> str:
    if isinstance(info, list):
        return f"get_Qs(state, {{'{MASK}': {info_for(info, n_actions)[MASK].tolist()}}})"
    shown = {"absent": "", None: ", None", "no mask": ", {'prob': 1.0}"}
    return f"get_Qs(state{shown[info]})"


def _tell(q: list[float], kind: str, infos: list[Any], rehearsed: bool = False) -> str:
    calls = ", then ".join(_call(info, len(q)) for info in infos)
    where = f"where the state is of the kind '{kind}', and its actions are worth {show(q)}"
    return f"{calls}\n{where}" + REHEARSED * rehearsed


def _judge_legal_values(result: Any, case: Case) -> None:
    q, infos = np.array(case.inputs["q"]), case.inputs["infos"]
    for answer, info in zip(as_list(result, "the results", len(infos)), infos, strict=True):
        call = _call(info, len(q))
        actions, values = as_list(answer, f"the result of {call}", 2)
        actions = as_array(actions, (None,), "the actions")
        values = as_array(values, (None,), "the values")
        legal = info if isinstance(info, list) else list(range(len(q)))
        if sorted(actions) != legal or len(values) != len(legal):
            raise Wrong(
                f"expected {call} to give the actions {legal} and a value for each, "
                f"got the actions {show(actions)} and the values {show(values)}",
                symptom=[sorted(actions), len(values)],
            )
        if not near(values, worth := q[actions.astype(int)]).all():
            raise Wrong(
                f"expected {call} to give the actions {show(actions)} the values {show(worth)}, "
                f"got {show(values)}",
                symptom=sorted(values),
            )


Q_VALUES = Question(
    "q_values",
    "Action values from features",
    8,
    [
        Check(
            "inner_product",
            "Q is the inner product of the features and the weights",
            drivers.one_value,
            close("the values"),
            "Q of a pair with the features {x}, under each of the weights {weights}",
            [
                case(x=[1, 0, 1], weights=[[0.5, 4, -2]], expected=[-1.5]),
                case(x=[0.5, 0, -2], weights=[[3, 4, 1.25]], expected=[-1]),
                case(x=[2, 0.5], weights=[[1, 4], [3, -2], [0.25, 6]], expected=[4, 5, 3.5]),
                case(x=[0.5, 1], weights=[[0.00008, 0.125]], expected=[0.12504]),
            ],
        ),
        Check(
            "no_mask",
            "Without a mask, get_Qs gives every action and its value",
            drivers.legal_values,
            _judge_legal_values,
            _tell,
            [
                case(q=[1.5, -2, 4], kind="integer", infos=["absent", None]),
                case(q=[0.5, 3, -1, 0], kind="array", infos=[None, "no mask"]),
                case(q=[2, -1, 0.5], kind="integer", infos=[None], rehearsed=True),
            ],
        ),
        Check(
            "mask",
            "With a mask, get_Qs gives just the legal actions, for every kind of state",
            drivers.legal_values,
            _judge_legal_values,
            _tell,
            [
                case(q=[1.5, -2, 4, 0.5], kind="integer", infos=[[1, 3]]),
                case(q=[1.5, -2, 4, 0.5], kind="tuple", infos=[[0, 2, 3]]),
                case(q=[1.5, -2, 4, 0.5], kind="array", infos=[[2]]),
                case(q=[3, 0, -1], kind="integer", infos=[[0, 1], None, [1, 2], [0], "no mask"]),
            ],
            weight=2,
        ),
    ],
)
