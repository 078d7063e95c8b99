"""Lab 7's hidden cases: the public checks' rules again, with other numbers and sizes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from assignments.lab07.checks.learning import training
from assignments.lab07.checks.reset import SPACES
from assignments.lab07.checks.step import walk
from rlgrade.checks.model import Case, case

from . import lab07 as reference

Rng = np.random.Generator
Maker = Callable[[Rng], list[Case]]
IDS = ["VishamC-v0", "Chakra-v0"]


def numbers(rng: Rng, shape: Any, size: float = 1.0) -> np.ndarray:
    return rng.uniform(-size, size, shape).round(3)


def several(make: Callable[[Rng], Case], count: int = 3) -> Maker:
    return lambda rng: [make(rng) for _ in range(count)]


def walks(size: float, paid: bool = False) -> Maker:
    def make(rng: Rng) -> Case:
        start, actions = numbers(rng, 2, 0.7), numbers(rng, (rng.integers(3, 11), 2), size)
        places = start + actions.clip(-0.025, 0.025).cumsum(axis=0)
        return walk(start.tolist(), actions.tolist(), places.tolist(), paid)

    return several(make)


def edges(rng: Rng) -> list[Case]:
    near, move = 1 - 2**-7, 2**-7  # exact in single precision too
    return [
        walk([-near, 0.25], [[-move, 0.0]], [[-1, 0.25]]),
        walk([near, near], [[move, move], [-move, 0.0]], [[1, 1], [near, 1]]),
        walk([-0.95, 0.96], [[-3.0, 2.0]], [[-0.975, 0.985]]),
    ]


def exits(rng: Rng) -> list[Case]:
    sides = np.array([[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1]])
    return [
        case(
            start=np.where(side, 0.999 * side, numbers(rng, 2, 0.9)),
            action=side * size,
            expected=True,
        )
        for side, size in zip(sides, [0.002, 3.0, 0.4, 0.002, 1.0], strict=True)
    ]


def situation(rng: Rng, size: float = 4) -> dict[str, Any]:
    theta, state = numbers(rng, (3, 2), size), numbers(rng, 2)
    return {"theta": theta, "state": state, "mean": reference.policy_mean(theta, state)}


def at_action(name: str, size: float, untrained: bool = False) -> Maker:
    def make(rng: Rng) -> Case:
        at = situation(rng) | ({"theta": np.zeros((3, 2)), "mean": [0, 0]} if untrained else {})
        return case(name=name, **at, action=numbers(rng, 2, size))

    return several(make)


def batches(*shapes: list[int], use_baseline: bool = False) -> Maker:
    def make(rng: Rng, lengths: list[int]) -> Case:
        theta, gamma = numbers(rng, (3, 2), 2), float(rng.choice([0.6, 0.75, 0.95, 1.0]))
        episodes = [
            (numbers(rng, (n, 2)), numbers(rng, (n, 2), 2), numbers(rng, n)) for n in lengths
        ]
        steps = [step for episode in episodes for step in zip(*episode[:2], strict=True)]
        returns = [reference.rewards_to_go(episode[2], gamma) for episode in episodes]
        worked = {
            "means": [reference.policy_mean(theta, state) for state, _ in steps],
            "scores": [reference.grad_log_prob(theta, *step) for step in steps],
            "returns": returns,
            "baseline": reference.baseline(returns),
        }
        return case(
            theta=theta, episodes=episodes, gamma=gamma, use_baseline=use_baseline, worked=worked
        )

    return lambda rng: [make(rng, lengths) for lengths in shapes]


def scripts(rng: Rng) -> list[Case]:
    return [
        case(
            gain=int(rng.choice([-300, 200])),
            states=numbers(rng, (steps + 1, 2)),
            rewards=[-1, *numbers(rng, steps - 1, 3)],  # an integer, and then floats
            flags=flags,
            first_seed=seed,
            expected=True,
        )
        for steps, flags, seed in [
            (4, [True, False], 0),
            (6, [False, True], int(rng.integers(1000))),
            (260, [True, True], None),  # past a cap on the steps, but not the recursion limit
        ]
    ]


def trainings(rng: Rng) -> list[Case]:
    def make(iterations: int, size: int, gain: float = 2, **settings: Any) -> Case:
        step, theta = round(rng.uniform(0.05, 1.5), 2), numbers(rng, (3, 2), gain)
        gradients = [numbers(rng, (3, 2), 10.0 ** rng.integers(-1, 3)) for _ in range(iterations)]
        if iterations > 3:  # a gradient of 0 is no reason to stop
            gradients[2] = np.zeros((3, 2))
        units = [reference.normalize(gradient) for gradient in gradients]
        rewards = [numbers(rng, rng.integers(1, 5), 3) for _ in range(iterations * size)]
        path = [theta, *(theta + step * np.cumsum(units, axis=0))]
        curve = np.reshape([sum(paid) for paid in rewards], (iterations, size)).mean(axis=1)
        return case(
            theta=theta,
            settings={"batch_size": size, "step_size": step, **settings},
            rewards=rewards,
            gradients=gradients,
            units=units,
            expected={"path": path, "curve": curve},
        )

    return [
        make(3, 4, gamma=0.6, seed=int(rng.integers(1, 1000))),
        make(12, 2, gamma=1.0, use_baseline=False),
        make(2, 5, gain=200, gamma=0.0, seed=0),
    ]


def rewards(world: str) -> Maker:
    return several(lambda rng: case(world=world, position=numbers(rng, 2)), 4)


HIDDEN: dict[str, Maker] = {
    "world_reset/spaces": lambda rng: [case(world="VishamC", expected=SPACES)],
    "world_reset/dtype": lambda rng: [case(options={}), case(options={"start": numbers(rng, 2)})],
    "world_reset/starts": lambda rng: [case(draws=2500, before=numbers(rng, 2), expected=True)],
    "world_reset/chosen": lambda rng: [
        case(start=numbers(rng, 2), array=array) for array in (True, False)
    ],
    "world_reset/seeding": lambda rng: [
        case(first_seed=rng.integers(10**6), episodes=6, start=start, expected=True)
        for start in (None, numbers(rng, 2))
    ],
    "world_step/moves": walks(0.024),
    "world_step/clipping": lambda rng: walks(0.05)(rng) + walks(3)(rng),
    "world_step/reward": walks(0.024, paid=True),
    "world_step/edge": edges,
    "world_step/leaving": exits,
    "world_step/aliasing": several(
        lambda rng: case(start=numbers(rng, 2), actions=numbers(rng, (5, 2)), expected=True), 2
    ),
    "rewards/chakra": rewards("Chakra"),
    "rewards/vishamc": rewards("VishamC"),
    "world_register/names": lambda rng: [case(id="VishamC-v0", expected="VishamC")],
    "world_register/time_limit": lambda rng: [case(id=id, action=[-1.0, 1.0]) for id in IDS],
    "world_register/episodes": lambda rng: [
        case(id=id, action=numbers(rng, 2), expected=True) for id in IDS
    ],
    "world_register/check_env": lambda rng: [case(id="VishamC-v0")],
    "policy_mean/gains": several(
        lambda rng: case(theta=numbers(rng, (3, 2), 20) * [[1], [1], [0]], state=numbers(rng, 2))
    ),
    "policy_mean/bias": several(
        lambda rng: case(theta=numbers(rng, (3, 2), 4), state=numbers(rng, 2))
    ),
    "sample_action/centre": lambda rng: [
        case(**situation(rng, size), draws=400, expected=True) for size in (4, 200)
    ],
    "sample_action/spread": lambda rng: [case(**situation(rng), draws=1500, expected=True)],
    "log_prob/values": at_action("log_prob", 3),
    "log_prob/tails": at_action("log_prob", 200),
    "grad_log_prob/untrained": at_action("grad_log_prob", 3, untrained=True),
    "grad_log_prob/trained": at_action("grad_log_prob", 8),
    "grad_log_prob/finite_differences": several(
        lambda rng: case(
            theta=numbers(rng, (3, 2), 2), state=numbers(rng, 2), action=numbers(rng, 2)
        )
    ),
    "rewards_to_go/discounted": lambda rng: [
        case(rewards=numbers(rng, n, 2), gamma=gamma)
        for n, gamma in [(5, 0.3), (40, 0.9), (70, 0.95), (40, 0.4)]
    ],
    "rewards_to_go/limits": lambda rng: [
        case(rewards=rng.integers(-5, 6, 7), gamma=gamma) for gamma in (0.0, 1.0, 0.7)
    ],
    "baseline/equal": lambda rng: [
        case(returns=numbers(rng, shape, 9)) for shape in [(4, 4), (7, 2), (3, 45)]
    ],
    "baseline/unequal": several(
        lambda rng: case(returns=[numbers(rng, n, 9) for n in rng.permutation([1, 3, 3, 6, 8])])
    ),
    "batch_gradient/one_episode": batches([3], [2], [12]),
    "batch_gradient/mean": batches([3, 3, 3], [2, 5, 1, 4]),
    "batch_gradient/baseline": batches([3, 3, 3], [2, 5, 1, 4], [4], use_baseline=True),
    "normalize/length": lambda rng: [
        case(gradient=numbers(rng, (3, 2), size)) for size in (0.1, 3, 1e4)
    ],
    "normalize/tiny": several(lambda rng: case(gradient=1e-8 * numbers(rng, (3, 2))), 2),
    **{f"rollout/{check}": scripts for check in ("record", "actions", "seed")},
    **{f"train/{check}": trainings for check in ("batches", "steps", "curve", "seeds")},
    "chakra/learns": lambda rng: [training("chakra", (-1, 1))],
    "vishamc/learns": lambda rng: [training("vishamC", (1, -1))],
}
