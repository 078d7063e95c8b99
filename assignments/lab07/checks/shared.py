"""The generators and helpers that several questions use."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, call, draw, overruled
from rlgrade.checks.judges import implausible
from rlgrade.checks.plans import Drawn, Magnitude

ZERO = [[0, 0], [0, 0], [0, 0]]
THETA = [[2, -1], [0.5, 3], [0.4, -0.6]]  # its mean at [0.5, -0.2] is [1.3, -1.7]
LARGE, SMALL = Magnitude("large", -90, 90, 3), Magnitude("small", -90, 90, 1e-4)
MAGNITUDES = [draw.PLAIN, draw.NEGATIVE, draw.WHOLE, draw.ZERO, LARGE, SMALL]
# Products and sums in single precision round more than the engine's default allows.
USUAL: dict[str, Any] = {"tolerance": 1e-5, "magnitudes": MAGNITUDES, "hidden": 2}


def question(id: str, title: str, points: float, **options: Any) -> tuple[Question, Any]:
    """A question, and its `check` with these options."""
    made = Question(id, title, points)
    return made, partial(made.check, **USUAL | options)


def numbers(*shape: int, limit: float = 1.0) -> Any:
    """An array of floats within ±limit, whatever the case's magnitude."""

    def make(drawing: draw.Draw) -> np.ndarray:
        found = [drawing.rng.randint(-999, 999) for _ in np.ndindex(*shape)]
        return np.round(np.reshape(found, shape) * limit / 1000, 9)

    return Drawn(make, adopt=lambda given: np.array(given, float))


POINT = numbers(2)
STATES = draw.one_of(POINT, POINT, POINT, np.array([-1, 1]), np.array([0.0, 0.7]))
WEIGHTS = draw.values(3, 2, integers=True)
MEAN = draw.answers("policy_mean", lambda theta, state, **_: [(theta, state)])


def require_shares(what: str, regions: dict[str, Any], symptom: str | None = None) -> None:
    """Each region has a flag for every draw, which says if it fell there, and the true chance."""
    shares = [inside.mean() for inside, _ in regions.values()]
    for name, (inside, chance) in regions.items():
        if implausible(inside.sum(), len(inside), np.array(chance)):
            message = f"expected {chance:.1%} of {what} {name}, got {inside.mean():.1%}"
            raise Wrong(message, symptom or shares, slack=3 / len(inside) ** 0.5)


def or_in_floats(run: Callable[[np.ndarray], Any], array: np.ndarray) -> Any:
    """If integers raise a TypeError, as `+=` does, try floats. Only a wrong number is a fault."""
    if array.dtype.kind == "i":
        with suppress(TypeError):
            return run(array)
    return run(array.astype(float))


def at_action(
    lab: Any,
    name: str,
    theta: np.ndarray = WEIGHTS,
    state: np.ndarray = STATES,
    action: np.ndarray = draw.values(2, integers=True),
    means: Any = MEAN,
    used: bool = draw.sometimes(),
) -> Observed:
    """The scenario of `log_prob` and of `grad_log_prob`."""
    with overruled(lab, "policy_mean", means):
        run = partial(call, getattr(lab, name), used=used)
        yield name, or_in_floats(lambda given: run(theta, given, action), state)
