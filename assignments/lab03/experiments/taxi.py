"""Taxi: how soon each method's greedy policy is any good, and how large a step it can bear."""

from dataclasses import replace
from types import ModuleType
from typing import Any

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import finishing_chance, start_value, taxi

from .common import TD_METHODS, greedy, new_agent, new_env, train_in_stages

BEST = course.optima("lab03")["taxi"]["return"]
LIMIT = 200


def drive(lab: ModuleType, seed: int, method: str, alpha: float, episodes: int) -> dict[str, Any]:
    world = taxi()
    agent = new_agent(lab, method, world, seed, alpha=alpha, gamma=0.99)
    played, returns = [], []
    for so_far in train_in_stages(lab, new_env(world, episodes, LIMIT), agent, episodes, seed, 8):
        played.append(so_far)
        returns.append(start_value(world, greedy(agent, world), max_steps=LIMIT))
    return {
        "episodes": played,
        "returns": returns,
        "early": returns[1],
        "halfway": returns[3],
        "final": returns[-1],
        "delivered": 100 * finishing_chance(world, greedy(agent, world), max_steps=LIMIT),
    }


def progress(figure: Any, results: Results) -> None:
    figures.curves(
        figure.subplots(),
        {name: runs["returns"] for name, runs in results.items()},
        next(iter(results.values()))["episodes"][0],
        levels={"optimum": BEST},
        xlabel="episodes",
        ylabel="greedy return",
        ylim=(-320, 25),
    )


PART = Part(
    "4a",
    "Taxi",
    about="Four methods, for 2,000 episodes with γ = 0.99, α = 0.5 and ε = 0.1. Every 250 episodes "
    "the greedy policy is evaluated exactly, over all 300 starts and 200 steps.",
    trial=drive,
    variants={name: {**method, "alpha": 0.5} for name, method in TD_METHODS.items()},
    settings={"episodes": 2_000},
    quick={"episodes": 16},
    runs=3,
    survey=60,
    measures=[
        Measure("early", "greedy return at 500"),
        Measure("halfway", "at 1,000"),
        Measure("final", "at 2,000"),
        Measure("delivered", "% of starts delivered"),
    ],
    exact={"optimum": {"early": BEST, "halfway": BEST, "final": BEST, "delivered": 100}},
    plots=[
        Plot(
            "curves",
            "The greedy policy's exact return, with 95% bands or the single runs.",
            progress,
        )
    ],
)

STEP_SIZES = replace(
    PART,
    id="further-1",
    title="Step sizes on Taxi",
    about="Part 4a again, with a smaller step for SARSA, and the largest possible one for Expected "
    "SARSA and Q-learning.",
    variants={
        "SARSA, α = 0.5": {"method": "Sarsa", "alpha": 0.5},
        "SARSA, α = 0.1": {"method": "Sarsa", "alpha": 0.1},
        "Expected SARSA, α = 1": {"method": "ExpectedSarsa", "alpha": 1.0},
        "Q-learning, α = 1": {"method": "QLearning", "alpha": 1.0},
    },
    survey=40,
    optional=True,
)
