"""The loop, with an agent and arms that follow a script and log every call."""

from itertools import cycle
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, summed_up
from rlgrade.checks.data import plain
from rlgrade.checks.reading import as_list, show

from .agents import ANY_ARMS, ANY_MAGNITUDE, Pulls, pulls

play = Question("play", "Let an agent play", 6)
SCRIPT = [(2, 0.5), (0, -1.5), (1, 3.0)]


class Script:
    def __init__(self, history: Pulls) -> None:
        self._actions = cycle(action for action, _ in history)
        self._rewards = cycle(reward for _, reward in history)
        self._calls: list[tuple[Any, ...]] = []

    def act(self) -> int:
        self._calls.append(("act",))
        return next(self._actions)

    def pull(self, action: int) -> float:
        self._calls.append(("pull", action))
        return next(self._rewards)

    def update(self, action: int, reward: float) -> None:
        self._calls.append(("update", action, reward))


@play.check("calls", "Each step acts, pulls that arm, and passes on its reward", weight=2, count=8)
@example(history=SCRIPT, steps=1, expected=3)
@example(history=SCRIPT, steps=3, expected=9)
@play.check("actions", "The first result lists the actions", count=4, part=0)
@example(history=SCRIPT, steps=3, expected=[2, 0, 1])
@play.check("rewards", "The second result lists the rewards", magnitudes=ANY_MAGNITUDE, part=1)
@example(history=SCRIPT, steps=3, expected=[0.5, -1.5, 3])
def plays(
    lab: Any,
    history: Pulls = pulls(ANY_ARMS, Size(7, 7)),
    steps: int = draw.count(Size(1, 1200)),
    used: bool = draw.sometimes(),
    part: int | None = None,
) -> Observed:
    if used:
        with summed_up("another agent plays first"):
            other = Script(SCRIPT)
            lab.play(other.pull, other, 2)
    script = Script(history)
    result = lab.play(script.pull, script, steps)
    if part is not None:
        pair = as_list(plain(result), "what `play` returns", 2)
        yield ["the actions", "the rewards"][part], pair[part]
        return
    calls = [f"{name}({', '.join(show(x, 4) for x in args)})" for name, *args in script._calls]
    for number in range(min(3 * steps, 21)):
        yield f"call {number + 1}", calls[number] if number < len(calls) else "nothing"
    yield "the last calls", calls[-6:]
    yield "the number of calls", len(calls)
