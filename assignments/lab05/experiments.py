"""The mountain car: how quickly the agents learn to drive it, and what they come to believe."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures

from .car import GOAL, HIGH, LOW, MountainCar

OPTIMA = course.optima("lab05")
MAP_POINTS = 33  # in each dimension


def drive(lab: ModuleType, seed: int, agent: str, salt: int, stops: list[int]) -> dict[str, Any]:
    seed += salt
    env = MountainCar(limit=500)
    encoder = lab.LinearQEncoder(env, tilings=8)
    learner = getattr(lab, agent)(encoder, alpha=1 / 8, gamma=1.0, epsilon=0.0, seed=seed + 1)
    maps, recent = [], []
    for stop in stops:
        lab.train(env, learner, stop - len(env.lengths), seed=None if env.lengths else seed)
        maps.append(_cost_to_go(encoder))
        recent.append(np.mean(env.lengths[-10:]))
    return {
        "steps": env.lengths,
        "stops": stops,
        "cost_to_go": np.round(maps, 1),
        **dict(zip(("early", "middle", "final"), recent, strict=True)),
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


PARTS = [
    Part(
        "1",
        "Mountain car",
        about="Both agents, for 300 episodes of at most 500 steps, with 8 tilings, α = 1/8, γ = 1 "
        "and ε = 0. Each column is the mean length of the ten episodes up to that point.",
        trial=drive,
        # With ε = 0 the two methods are one, and equal seeds would draw one curve twice.
        variants={
            "SARSA": {"agent": "SemiGradientSarsa", "salt": 0},
            "Q-learning": {"agent": "SemiGradientQLearning", "salt": 1_000_000},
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
            Plot(
                "curves",
                "Steps per episode, pooled in fives, with 95% bands or the single runs.",
                learning_curves,
            ),
            Plot(
                "cost-to-go",
                "Minus the best action's value in the median run, beside the fewest steps that "
                "dynamic programming finds. The goal lies right of the dashed line.",
                cost_maps,
                size=(11.0, 5.2),
            ),
        ],
        lesson="Both agents learn to swing within a few dozen episodes, and then improve slowly. "
        "Any gap between them is luck. The learned cost-to-go peaks where the car rests in the "
        "valley, and stays near 0 in corners that the car never reaches.",
    )
]
