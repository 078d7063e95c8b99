"""`train`, audited call by call on a scripted environment with an agent that only takes notes."""

from typing import Any

from rlgrade.checks.model import Case, Check, Question, Wrong
from rlgrade.checks.reading import as_fields, as_list, show

from ..drivers.loop import train
from . import training


def _tell(bare: list[int] | None = None, calls: int = 1, **inputs: Any) -> str:
    story = training.tell(**inputs)
    if bare:
        story += f"\nwhere the states {bare} come with an empty info"
    return story + "\nfor the second time with this agent" * (calls > 1)


def _judge_again(result: Any, case: Case) -> None:
    count = len(training.whole_episodes(result, case))
    returned, changed = as_fields(result, "returned", "changed")
    as_list(returned, "the returns of the second call", count)
    for name in as_list(changed, "the changes"):
        raise Wrong(f"`train` should only call `act` and `update`, but it changed {show(name)}")


def _judge_info(result: Any, case: Case) -> None:
    moves = [move for play in training.whole_episodes(result, case) for move in play.moves]
    if any(isinstance(told[-1], dict) for move in moves for told in move.updates):
        raise Wrong("`update` got the info as `truncated`, so an argument before it is missing")
    (infos,) = as_fields(result, "infos")
    calls = [as_list(call, "a call", 3) for call in as_list(infos, "the calls")]
    if not all(method in [call[0] for call in calls] for method in ("act", "update")):
        raise Wrong("`train` should call both `act` and `update`")
    for method, state, sender in calls:
        if not isinstance(state, int):
            raise Wrong(f"`{method}` should get a state, but got {show(state)}")
        if isinstance(sender, str):
            raise Wrong(f"`{method}` should get an info, not a value of the type {show(sender)}")
        if sender != (None if state in case.inputs.get("bare", ()) else state):
            got = "no mask" if sender is None else f"the one that came with state {show(sender)}"
            raise Wrong(
                f"`{method}` should get the info that came with state {show(state)}, but got {got}",
                symptom="dropped" if sender is None else "stale",
            )


TRAIN = Question(
    "train",
    "The training loop",
    8,
    [
        *training.training_checks(train, updates=1, flags=1, actions=2, returns=1, seed=1),
        Check(
            "info",
            "Each state travels with its own info",
            train,
            _judge_info,
            _tell,
            [
                training.scripted(episodes=[training.LONGER]),
                training.scripted(episodes=[training.INSTANT, training.TIMED_OUT, training.SHORT]),
                training.scripted(episodes=[training.LONGER], bare=[0, 7]),
            ],
            weight=2,
        ),
        Check(
            "again",
            "`train` leaves the agent's weights and settings alone, and can be called again",
            train,
            _judge_again,
            _tell,
            [training.scripted(episodes=[training.SHORT, training.INSTANT], calls=2)],
        ),
    ],
)
