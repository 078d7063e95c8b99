"""Q-learning and SARSA: how fast they learn, and which way they go."""

from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import start_value

from ..model import GAMMA, facts, world
from .common import SETTINGS, CountingEnv, learning_curves, new_agent


def learn(
    lab: ModuleType, seed: int, variant: str, method: str, episodes: int, initial: float
) -> dict[str, Any]:
    env, agent = CountingEnv(variant, episodes), new_agent(lab, method, seed)
    agent.Q[:] = np.full((144, 4), initial)
    rewards = np.asarray(lab.train(env, agent, episodes, seed=seed))
    policy = np.argmax(agent.Q, axis=1)
    share = start_value(world(variant), policy, GAMMA) / facts(variant)["value"]
    return {
        "steps": env.lengths(),
        "reward": rewards,
        "late steps": env.lengths()[-500:].mean(),
        "late reward": rewards[-500:].mean(),
        "policy": policy,
        "share": share,
        "lost": share < 0.1,
    }


def policies(variant: str, figure: Any, results: Results) -> None:
    best, mdp = facts(variant), world(variant)
    shown = {"optimal": np.array(best["policy"])}
    for label, runs in results.items():
        run = figures.typical(runs["share"])
        shown[f"{label}: {runs['share'][run]:.0%} of the optimum"] = runs["policy"][run]
    depth = -np.minimum(best["rewards"], 0)
    for axes, policy in zip(figures.panels(figure, list(shown), 3), shown.values(), strict=True):
        figures.board(axes, mdp.grid, depth, vmin=0, vmax=3)
        figures.arrows(axes, mdp, policy, marked=policy != shown["optimal"])


SHARE = Measure("share", "greedy value / optimum", 3, most=1)


def part(id: str, variant: str) -> Part:
    best = facts(variant)
    return Part(
        id,
        f"Q-learning and SARSA, goal {variant}",
        about=f"3,000 episodes with {SETTINGS}, from a table filled with 3. The last greedy "
        "policy is evaluated exactly.",
        trial=learn,
        variants={"Q-learning": {"method": "QLearning"}, "SARSA": {"method": "Sarsa"}},
        settings={"variant": variant, "episodes": 3000, "initial": 3.0},
        quick={"episodes": 4},
        runs=50,
        survey=50,
        measures=[
            Measure("late steps", "steps, last 500"),
            Measure("late reward", "reward, last 500", 2),
            SHARE,
        ],
        exact={
            "optimal, not exploring": {
                "late steps": best["steps"],
                "late reward": best["reward"],
                "share": 1.0,
            }
        },
        plots=[
            Plot(
                "curves",
                "Means over blocks of 25 episodes, with 95% bands or the single runs.",
                partial(learning_curves, variant, 25),
            ),
            Plot(
                "policies",
                "The greedy policy of each method's median run. Deeper water is darker, and "
                "orange arrows differ from the optimal policy as drawn, which has some ties.",
                partial(policies, variant),
                size=(10.0, 3.7),
            ),
        ],
    )


WARM_UP = Part(
    "1-warmup",
    "A first look at goal A",
    about=f"The first 100 episodes of part 1a, with {SETTINGS}, from a table filled with 3.",
    trial=learn,
    variants={"Q-learning": {"method": "QLearning"}, "SARSA": {"method": "Sarsa"}},
    settings={"variant": "A", "episodes": 100, "initial": 3.0},
    quick={"episodes": 4},
    runs=10,
    survey=100,
    measures=[Measure("late steps", "mean steps"), Measure("late reward", "mean reward")],
    short=True,
)

PARTS = [part("1a", "A"), part("1b", "B"), part("1c", "C")]

WINDY_C = replace(part("further-1", "C with wind"), runs=20, survey=20, optional=True)

FROM_ZERO = Part(
    "further-2",
    "Starting from zero",
    about=f"Q-learning from a table of zeros, for 10,000 episodes with {SETTINGS}. Compare part 1, "
    "which has 3,000. A run that is lost plays up to ten million steps, so this takes minutes.",
    trial=learn,
    variants={f"goal {variant}": {"variant": variant} for variant in "ABC"},
    settings={"method": "QLearning", "episodes": 10_000, "initial": 0.0},
    quick={"episodes": 4},
    runs=5,
    survey=10,
    seconds=600,
    measures=[SHARE, Measure("lost", "runs below 0.1", 0, "share")],
    optional=True,
)
