"""The mountain car: how quickly the agents learn to drive it, and what they come to believe."""

from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures

from .car import GOAL, HIGH, LOW, MountainCar

OPTIMA = course.optima("lab05")
MAP_POINTS = 33  # in each dimension
HUGE = 1e6  # far beyond any true value
LIMIT = 500  # steps in an episode
REMEMBERED = 9  # feature vectors: those of three states. More would not fit the processor's cache


class BlownUp(Exception):
    """Ends a run before its numbers overflow."""


def new_agent(
    lab: ModuleType, env: MountainCar, method: str, seed: int, alpha: float, **options: int
) -> Any:
    class Remembering(lab.LinearQEncoder):  # type: ignore[name-defined]
        """A step asks for the same features several times. This works them out once."""

        def x(self, state: Any, action: int) -> np.ndarray:
            pair = np.asarray(state).tobytes(), action
            if pair in recent:
                return recent[pair].copy()  # the caller may change it
            if len(recent) == REMEMBERED:
                oldest = next(iter(recent))
                del recent[oldest]
            features = super().x(state, action)
            recent[pair] = features.copy()
            return features

    recent: dict[tuple[bytes, int], np.ndarray] = {}
    encoder = Remembering(env, **options)
    # The environment has `seed` itself, and the two must not draw the same numbers.
    return getattr(lab, method)(encoder, alpha=alpha, gamma=1.0, epsilon=0.0, seed=seed + 1)


def full_run(
    lab: ModuleType, seed: int, agent: str, seed_offset: int, stops: list[int]
) -> dict[str, Any]:
    """Train, and map the learned values after each number of episodes in `stops`."""
    seed += seed_offset
    env = MountainCar(limit=LIMIT)
    learner = new_agent(lab, env, agent, seed, 1 / 8, tilings=8)
    maps, recent = [], []
    for stop in stops:
        lab.train(env, learner, stop - len(env.lengths), seed=None if env.lengths else seed)
        maps.append(_cost_to_go(learner.encoder))
        recent.append(np.mean(env.lengths[-10:]))
    return {
        "steps": env.lengths,
        "stops": stops,
        "cost_to_go": np.round(maps, 1),
        **dict(zip(("early", "middle", "final"), recent, strict=True)),
    }


def short_run(
    lab: ModuleType, seed: int, tilings: int, alpha: float, episodes: int
) -> dict[str, Any]:
    """SARSA's first episodes. Once the weights blow up, the rest count as 500 steps each."""
    env = MountainCar(limit=LIMIT)
    learner = new_agent(lab, env, "SemiGradientSarsa", seed, alpha, tilings=tilings)
    step = env.step

    def watched_step(action: Any) -> Any:
        if env.t % 10 == 0 and np.abs(learner.encoder.w).max() > HUGE:
            raise BlownUp
        return step(action)

    env.step = watched_step  # type: ignore[method-assign]
    with suppress(BlownUp):
        lab.train(env, learner, episodes, seed=seed)
    steps = env.lengths + [LIMIT] * (episodes - len(env.lengths))
    return {
        "steps": steps,
        "mean": np.mean(steps),
        "late": np.mean(steps[-10:]),
        "blown": len(env.lengths) < episodes,
    }


def _cost_to_go(encoder: Any) -> list[list[float]]:
    """Minus the best action's value, indexed [position, velocity]."""
    positions, velocities = np.linspace(LOW, HIGH, MAP_POINTS, dtype=np.float32).T
    return [[-max(encoder.get_Qs(np.array([p, v]))[1]) for v in velocities] for p in positions]


def learning_curves(figure: Any, results: Results) -> None:
    axes = figure.subplots()
    figures.curves(
        axes,
        {name: runs["steps"] for name, runs in results.items()},
        window=5,
        levels={"optimum (estimated)": OPTIMA["steps"]},
        title="How long the car takes to reach the goal",
        xlabel="episode",
        ylabel="steps per episode",
        ylim=(0, 510),
    )


def cost_maps(figure: Any, results: Results) -> None:
    maps = {}
    for name, runs in results.items():
        run = figures.typical(runs["final"])
        for stop, costs in zip(runs["stops"][run], runs["cost_to_go"][run], strict=True):
            maps[f"{name}, episode {stop:g}"] = costs
        maps[f"optimum, to compare with {name}"] = OPTIMA["cost_to_go"]
    top = max(np.max(costs) for costs in maps.values())
    panels = figures.panels(figure, list(maps), 4, sharex=True, sharey=True)
    for axes, (title, costs) in zip(panels, maps.items(), strict=True):
        positions, velocities = np.linspace(LOW, HIGH, len(costs)).T
        mesh = axes.pcolormesh(positions, velocities, np.transpose(costs), vmin=0, vmax=top)
        axes.axvline(GOAL, color="white", linestyle="--", linewidth=1)
        axes.set(title=title.partition(", to")[0], xlabel="position", ylabel="velocity")
        axes.label_outer()
    figure.colorbar(mesh, ax=panels, label="steps to go", shrink=0.8)


CURVES = Plot(
    "curves",
    "Steps per episode, pooled in fives, with 95% bands or the single runs.",
    learning_curves,
)
EARLY_STEPS = [Measure("mean", "steps, all episodes", 0), Measure("late", "steps, last ten", 0)]

PARTS = [
    Part(
        "1",
        "Mountain car",
        about="Both agents, for 300 episodes of at most 500 steps, with 8 tilings, α = 1/8, γ = 1 "
        "and ε = 0. Each column is the mean length of the ten episodes up to that point.",
        trial=full_run,
        # With ε = 0 the two methods are the same, and equal seeds would draw one curve twice.
        variants={
            "SARSA": {"agent": "SemiGradientSarsa", "seed_offset": 0},
            "Q-learning": {"agent": "SemiGradientQLearning", "seed_offset": 1_000_000},
        },
        settings={"stops": [50, 100, 300]},
        quick={"stops": [1, 2, 3]},
        runs=10,
        survey=20,
        measures=[
            Measure("early", "steps at episode 50", 0),
            Measure("middle", "at 100", 0),
            Measure("final", "at 300", 1),
        ],
        exact={"optimum (estimated)": {"final": OPTIMA["steps"]}},
        plots=[
            CURVES,
            Plot(
                "cost-to-go",
                "Minus the best action's value in the median run, beside the fewest steps that "
                "dynamic programming finds. The goal lies right of the dashed line.",
                cost_maps,
                size=(11.0, 5.2),
            ),
        ],
    ),
    Part(
        "2",
        "The step size",
        about="SARSA as in part 1, for 30 episodes, with four step sizes. A run has blown up when "
        "a weight passes a million. It is stopped, and its other episodes count as 500 steps.",
        trial=short_run,
        variants={f"α = 1/{n}": {"alpha": 1 / n} for n in (64, 16, 8, 2)},
        settings={"tilings": 8, "episodes": 30},
        quick={"episodes": 2},
        runs=5,
        survey=20,
        measures=[*EARLY_STEPS, Measure("blown", "runs that blew up", 0, "share")],
        plots=[CURVES],
        short=True,
    ),
    Part(
        "further-1",
        "The number of tilings",
        about="SARSA as in part 1, for 50 episodes, with α = 0.5 / tilings. The reference keeps 8 "
        "tiles across. If your tiles' width follows the number of tilings, your first two rows "
        "will differ.",
        trial=short_run,
        variants={f"tilings = {n}": {"tilings": n, "alpha": 0.5 / n} for n in (1, 2, 8)},
        settings={"episodes": 50},
        quick={"episodes": 2},
        runs=5,
        survey=20,
        measures=EARLY_STEPS,
        plots=[CURVES],
        optional=True,
    ),
]
