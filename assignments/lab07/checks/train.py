"""`train`, with stand-ins for `rollout` and `batch_gradient` that follow a script."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rlgrade.checks import (
    Observed,
    Question,
    Size,
    Wrong,
    draw,
    example,
    overruled,
    summed_up,
    unchanged,
)
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.reading import as_list

from .scripted import Scripted, noise_from
from .shared import MAGNITUDES, ROUNDING, WEIGHTS, ZERO, numbers, or_in_floats

train = Question("train", "The training loop", 9)
check = partial(
    train.check,
    needs=["normalize"],
    scale=1,
    count=6,
    hidden=2,
    magnitudes=MAGNITUDES,
    tolerance=ROUNDING,
)


class Episode(NamedTuple):
    states: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray


class Recorder:
    """Stand-ins for `rollout` and `batch_gradient`. Each episode carries its number as its x."""

    def __init__(self, rewards: Any, gradients: Any, own_rollout: Any) -> None:
        self.rewards, self.gradients, self.own_rollout = rewards, gradients, own_rollout
        self.env = Scripted([[0, 0]])
        self.plays: list[dict[str, Any]] = []
        self.batches: list[dict[str, Any]] = []

    def rollout(self, env: Any, theta: Any, rng: Any, seed: Any = None) -> Episode:
        number = len(self.plays)
        if number == len(self.rewards):
            raise Wrong(f"rollout was called more than {number} times", "too many episodes")
        if not isinstance(getattr(env, "unwrapped", None), Scripted):
            raise Wrong("rollout was not given train's env", "another env")
        # Seeding the environment directly, just before, is as good as passing the seed on.
        seeds = [each for each in [*self.env.seeds, plain(seed)] if each is not None]
        self.env.seeds.clear()
        noise = noise_from(rng, "rollout", self._play_one_step)
        self.plays.append(plain({"theta": theta, "seed": (seeds or [None])[-1], "noise": noise}))
        rewards = np.array(self.rewards[number], float)
        states = np.full((len(rewards), 2), number / 1024)
        return Episode(states, np.ones_like(states), rewards)

    def _play_one_step(self, rng: Any) -> None:
        self.own_rollout(Scripted([[0, 0]] * 2, [0.0]), np.zeros((3, 2)), rng)

    def batch_gradient(
        self, theta: Any, episodes: Any, gamma: Any, use_baseline: Any = True
    ) -> Any:
        played = [round(float(episode[0][0][0]) * 1024) for episode in episodes]
        self.batches.append(
            plain(
                {
                    "theta": theta,
                    "episodes": sorted(played),
                    "gamma": gamma,
                    "use_baseline": use_baseline,
                }
            )
        )
        return np.array(self.gradients[(len(self.batches) - 1) % len(self.gradients)], float)


@draw.generator
def options(drawing: draw.Draw) -> dict[str, Any]:
    if drawing.special("the defaults"):
        return {}
    return {
        "batch_size": drawing(draw.one_of(2, 3, 1)),
        "step_size": drawing(draw.one_of(0.4, 2.0, 0.07, 200.0, 0.003)),
        "gamma": drawing(draw.one_of(draw.between(0.3, 0.8), 1.0, 0.7, 0.0)),
        "use_baseline": drawing(draw.one_of(True, False)),
        "seed": drawing(draw.one_of(draw.seeds(), 0, draw.seeds(), None)),
    }


@draw.generator
def payments(drawing: draw.Draw) -> list[Any]:
    """Each episode's rewards."""
    count = len(drawing.inputs["gradients"]) * drawing.inputs["settings"].get("batch_size", 50)
    return [plain(drawing(draw.rewards(drawing.rng.randint(1, 3)))) for _ in range(count)]


def batches(recorder: Recorder, result: Any) -> Observed:
    played = [batch["episodes"] for batch in recorder.batches]
    yield "the episodes of each batch (numbered as they were played)", played
    for batch in recorder.batches:
        for name in ("gamma", "use_baseline"):
            yield f"the {name} that batch_gradient gets", batch[name]


def steps(recorder: Recorder, result: Any) -> Observed:
    for name, calls in (("rollout", recorder.plays), ("batch_gradient", recorder.batches)):
        for number, given in list(enumerate(calls, 1))[:: len(calls) // 20 + 1]:
            yield f"the theta of call {number} of {name}", given["theta"]
    yield "the final theta", result[0]


def curve(recorder: Recorder, result: Any) -> Observed:
    yield "the curve", result[1]


def seeds(recorder: Recorder, result: Any) -> Observed:
    yield "the episodes' seeds", [play["seed"] for play in recorder.plays]
    if len({play["noise"] for play in recorder.plays}) < len(recorder.plays):
        raise Wrong("two episodes were given generators that draw the same numbers", "same noise")


ASPECTS = {aspect.__name__: aspect for aspect in (batches, steps, curve, seeds)}
# A gradient of 0 is no reason to stop.
GRADIENT = draw.any_of(ZERO, *(numbers(3, 2, limit=limit) for limit in (0.01, 1, 10, 1000)))
worked = partial(
    example,
    theta=np.zeros((3, 2)),
    settings={"batch_size": 2, "step_size": 0.5, "gamma": 0.8, "seed": 7},
    gradients=[[[3, 0], [0, 4], [0, 0]]],
    rewards=[[-1, -3], [-2]],
)


@check(
    "batches", "Each gradient comes from a whole batch of new episodes", weight=3, aspect="batches"
)
@check(
    "steps",
    "theta takes one normalised step uphill after each batch",
    weight=4,
    aspect="steps",
    gradients=draw.lists(GRADIENT, Size(2, 35)),
)
@worked(expected=[[0.3, 0], [0, 0.4], [0, 0]])
@check("curve", "The curve holds each batch's mean undiscounted return", weight=1.5, aspect="curve")
@worked(expected=[-3])
@check(
    "seeds", "Only the first episode is seeded, and noise never repeats", weight=1.5, aspect="seeds"
)
@worked(expected=[7, None])
def trains(
    lab: Any,
    aspect: str,
    theta: np.ndarray = WEIGHTS,
    settings: dict[str, Any] = options(),
    gradients: Any = draw.lists(GRADIENT, Size(2, 3)),
    rewards: Any = payments(),
    units: Any = draw.answers(
        "normalize", lambda gradients, **_: [(np.array(g, float),) for g in gradients]
    ),
    used: bool = draw.sometimes(),
) -> Observed:
    def _run(theta: np.ndarray) -> tuple[Recorder, Any]:
        recorder = Recorder(rewards, gradients, getattr(lab, "rollout", None))
        with (
            replaced(lab, "rollout", recorder.rollout),
            replaced(lab, "batch_gradient", recorder.batch_gradient),
            overruled(lab, "normalize", units),
            unchanged("train", **({"theta": theta} if aspect == "steps" else {})),
        ):
            result = lab.train(recorder.env, theta, len(gradients), **settings)
        return recorder, as_list(plain(result), "what train returns", 2)

    if used:
        with summed_up("after an earlier call of train"):
            _run(np.ones((3, 2)))
    yield from ASPECTS[aspect](*or_in_floats(_run, theta))
