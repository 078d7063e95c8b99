"""`train`, with stand-ins for `rollout` and `batch_gradient` that follow a script."""

from collections import namedtuple
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Size, Wrong, draw, example, overruled, summed_up, unchanged
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.reading import as_list

from .scripted import Scripted, noise_from
from .shared import WEIGHTS, ZERO, numbers, or_in_floats, question

train, check = question("train", "The training loop", 9, needs=["normalize"], count=6, scale=1)
Episode = namedtuple("Episode", ["states", "actions", "rewards"])


def run(lab: Any, theta: Any, settings: Any, gradients: Any, rewards: Any) -> tuple[Any, ...]:
    """What the two stand-ins were given, and what `train` returns. An episode's x is its number."""
    world, own = Scripted([[0, 0]]), dict(vars(lab))
    plays: list[dict[str, Any]] = []
    batches: list[dict[str, Any]] = []

    def _play(rng: Any) -> Any:
        env = Scripted([[0, 0]] * 2, [0.0], (True, True))
        own["rollout"](env, np.zeros((3, 2)), rng)
        return env.actions

    def _sample(rng: Any) -> Any:
        return own["sample_action"](np.zeros((3, 2)), np.zeros(2), rng)

    def rollout(env: Any, theta: Any, rng: Any, seed: Any = None) -> Episode:
        number = len(plays)
        if number == len(rewards):
            raise Wrong(f"rollout was called more than {number} times", "too many episodes")
        if not isinstance(getattr(env, "unwrapped", None), Scripted):
            raise Wrong("rollout was not given train's env", "another env")
        # Seeding the environment directly, just before, is as good as passing the seed on.
        seed = next((each for each in [seed, *world.seeds[::-1]] if each is not None), None)
        world.seeds.clear()
        noise = noise_from(rng, "rollout", _play, _sample)
        plays.append(plain({"theta": theta, "seed": seed, "noise": noise}))
        states = np.full((len(rewards[number]), 2), number / 1024)
        return Episode(states, np.ones_like(states), np.array(rewards[number], float))

    def batch_gradient(theta: Any, episodes: Any, gamma: Any, use_baseline: Any = True) -> Any:
        played = sorted(round(float(episode[0][0][0]) * 1024) for episode in episodes)
        batches.append(plain({"theta": theta, "played": played, "options": [gamma, use_baseline]}))
        return np.array(gradients[(len(batches) - 1) % len(gradients)], float)

    with replaced(lab, "rollout", rollout), replaced(lab, "batch_gradient", batch_gradient):
        result = lab.train(world, theta, len(gradients), **settings)
    return plays, batches, *as_list(plain(result), "what train returns", 2)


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


# A gradient of 0 is no reason to stop.
GRADIENT = draw.any_of(ZERO, *(numbers(3, 2, limit=limit) for limit in (0.01, 1, 10, 1000)))
UNITS = draw.answers("normalize", lambda gradients, **_: [(np.array(g, float),) for g in gradients])
SETTINGS, LONG = {"batch_size": 2, "step_size": 0.5, "seed": 7}, draw.lists(GRADIENT, Size(2, 35))
worked = partial(example, theta=np.zeros((3, 2)), settings=SETTINGS, rewards=[[-1, -3], [-2]])
worked = partial(worked, gradients=[[[3, 0], [0, 4], [0, 0]]])


@check("batches", "Each gradient comes from a batch of new episodes", weight=3, aspect="batches")
@check("steps", "theta takes normalised steps uphill", weight=4, aspect="steps", gradients=LONG)
@worked(expected=[[0.3, 0], [0, 0.4], [0, 0]])
@check("curve", "The curve holds each batch's mean undiscounted return", weight=1.5, aspect="curve")
@worked(expected=[-3])
@check("seeds", "Only the first episode is seeded, and noise is new", weight=1.5, aspect="seeds")
@worked(expected=[7, None])
def trains(
    lab: Any,
    aspect: str,
    theta: np.ndarray = WEIGHTS,
    settings: dict[str, Any] = options(),
    gradients: Any = draw.lists(GRADIENT, Size(2, 3)),
    rewards: Any = payments(),
    units: Any = UNITS,
    used: bool = draw.sometimes(),
) -> Any:
    def _run(theta: np.ndarray) -> tuple[Any, ...]:
        watched = {"theta": theta} if aspect == "steps" else {}
        with overruled(lab, "normalize", units), unchanged("train", **watched):
            return run(lab, theta, settings, gradients, rewards)

    if used:
        with summed_up("after an earlier call of train"):
            _run(np.ones((3, 2)))
    plays, batches, final, curve = or_in_floats(_run, theta)
    if aspect == "batches":
        yield "each batch's episodes (numbered as played)", [each["played"] for each in batches]
        for batch in batches:
            yield "batch_gradient's gamma and use_baseline", batch["options"]
    elif aspect == "steps":
        for name, calls in (("rollout", plays), ("batch_gradient", batches)):
            for number, given in list(enumerate(calls, 1))[:: len(calls) // 20 + 1]:
                yield f"the theta of call {number} of {name}", given["theta"]
        yield "the final theta", final
    elif aspect == "curve":
        yield "the curve", curve
    else:
        yield "the episodes' seeds", [play["seed"] for play in plays]
        if len({play["noise"] for play in plays}) < len(plays):
            raise Wrong("two episodes got generators that draw the same numbers", "same noise")
