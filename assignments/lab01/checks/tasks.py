"""Tasks and policies as arrays: drawn, worked by hand, and read back from a student's results."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from rlgrade.checks import Size, Wrong, draw, overruled
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.reading import as_array, show

STATES, ACTIONS = Size(1, 20), Size(1, 12)
REWARDS = draw.rewards(STATES, ACTIONS, integers=True)
# Wherever actions are compared: values that are nearly equal may count as tied.
NO_NEAR_TIES = draw.without(draw.FAR, draw.CLOSE, draw.TINY)

# The handout's robot. Its battery is low (0) or high (1), and it rests (0) or works (1).
ROBOT = {"T": [[[0, 1], [0.5, 0]], [[0, 1], [0.5, 0.5]]], "R": [[0, 1], [0, 4]], "gamma": 0.8}
WORK, MIXED = [[0, 1], [0, 1]], [[0.75, 0.25], [0, 1]]
# One state with more actions than a byte can count. The last is the best, and is worth 299.
WIDE: dict[str, Any] = {"T": np.zeros((1, 300, 1)), "R": np.arange(300.0)[None], "gamma": 0.8}
LAST_ACTION = np.eye(300)[-1:]
SLOW_GAMMA = 1 - 2**-11  # a gamma that takes over 10,000 sweeps, and is exact in single precision
VERY_LARGE, VERY_SMALL = 1e15, 1e-15


def rescaled(source: Any, *factors: float) -> Any:
    """Each factor gets one case, whose numbers are all negative and that many times as large."""

    def make(drawing: draw.Draw) -> Any:
        earlier, numbers = drawing.scale, drawing(source)
        for factor in factors:
            if drawing.special(("rescaled", factor)):
                numbers = -factor * (1 + np.abs(numbers))
                drawing.scale = max(earlier, float(np.abs(numbers).max()))
        return numbers

    return replace(source, make=make)


# Not for checks that choose a best action: a search that starts from -1e9 is fine in practice.
ANY_REWARDS = rescaled(REWARDS, VERY_LARGE, VERY_SMALL)


def _tables(make: Any) -> Any:
    return replace(draw.generator(make)(), adopt=lambda given: np.array(given, float))


def _chances(drawing: draw.Draw, places: int, twentieths: int) -> Any:
    """Chances that add up to `twentieths` / 20. At most three of them are not 0."""
    chosen = drawing.rng.choices(range(places), k=3)
    return np.bincount(np.array(drawing.rng.choices(chosen, k=twentieths), int), None, places) / 20


def transitions(*twentieths: int) -> Any:
    """T. After each pair, the episode goes on with one of these chances, in twentieths."""

    def make(drawing: draw.Draw) -> Any:
        n, m = drawing(STATES), drawing(ACTIONS)
        rows = [_chances(drawing, n, drawing.rng.choice(twentieths)) for _ in range(n * m)]
        return np.reshape(rows, (n, m, n))

    return _tables(make)


ENDLESS, ENDING, ONE_STEP = transitions(20), transitions(0, 9, 15, 18), transitions(0)
ANY_TASK = transitions(0, 13, 20, 20, 20)


def _one_hot(drawing: draw.Draw) -> Any:
    rows = np.eye(drawing(ACTIONS), dtype=int if drawing.plan.magnitude is draw.WHOLE else float)
    return rows[drawing.rng.choices(range(len(rows)), k=drawing(STATES))]


def _random(drawing: draw.Draw) -> Any:
    return np.array([_chances(drawing, drawing(ACTIONS), 20) for _ in range(drawing(STATES))])


ONE_HOT_POLICY, RANDOM_POLICY = _tables(_one_hot), _tables(_random)
GREEDY_FOR_R = draw.answers("greedy_policy", lambda R, **_: [[R]])


def two_steps(last: Any) -> Any:
    """The answers of `action_values` for a horizon of 2, if the last step is worth `last(...)`."""

    def calls(T: Any, R: Any, gamma: float, **others: Any) -> list[Any]:
        return [(T, R, V, gamma) for V in (np.zeros(len(R)), 1.0 * last(R, **others))]

    return draw.answers("action_values", calls)


def no_ties(R: Any, **_: Any) -> bool:
    return bool((R.max(axis=1, keepdims=True) == R).sum() == len(R))


@draw.generator
def share_of_rewards(drawing: draw.Draw, share: float) -> float:
    """A threshold that single precision can meet, whatever the size of the rewards."""
    return float(f"{share * (drawing.scale or 1):.0e}")


@contextmanager
def correct_helpers(lab: Any, T: Any, R: Any, alone: bool, **answers: Any) -> Iterator[None]:
    """If `alone`, the student's helpers give these `answers`. By default, Q is R for any V."""
    with ExitStack() as stack:
        if alone:
            for name, listed in {"action_values": [((T, R), R * 1.0)], **answers}.items():
                stack.enter_context(overruled(lab, name, listed))
        yield


def limit_evaluations(lab: Any, most: int, symptom: str | None = None) -> Any:
    """Ends an endless policy iteration at once, where the time limit would take seconds."""
    original, calls = lab.evaluate_exactly, count(1)

    def _counted(*args: Any, **kwargs: Any) -> Any:
        if next(calls) > most:
            raise Wrong(f"it has evaluated {most} policies, and has still not stopped", symptom)
        return original(*args, **kwargs)

    return replaced(lab, "evaluate_exactly", _counted)


def as_pair(result: Any, what: str) -> list[Any]:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Wrong(f"expected two results, {what}, got {show(plain(result))}", "not two")
    return list(result)


def as_policy(result: Any, shape: tuple[int, ...], what: str) -> np.ndarray:
    try:
        policy = as_array(result, shape, what)
    except Wrong as wrong:
        raise Wrong(str(wrong), "shape") from None
    for state, row in enumerate(policy):
        if row.min() < 0 or abs(row.sum() - 1) > 1e-5:
            raise Wrong(
                f"each row of {what} should be chances that add up to 1, "
                f"but row {state} is {show(row)}",
                ["sum", state, row.sum()],
            )
    return policy


def require_greedy(result: Any, Q: np.ndarray, margin: float, what: str) -> None:
    policy = as_policy(result, Q.shape, what)
    for state, action in np.argwhere(policy > 1e-6):
        if Q[state, action] < Q[state].max() - margin:
            raise Wrong(
                f"in state {state}, {what} gives action {action} the chance "
                f"{show(policy[state, action])}, but the actions are worth {show(Q[state])}",
                [what, int(state), int(action)],
            )
