"""Blackjack: Monte Carlo against Q-learning, and Monte Carlo with exploring starts."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import Wrapper, blackjack, start_value

from .common import greedy, new_agent, new_env

BEST = course.optima("lab03")["blackjack"]


def judged(policy: np.ndarray) -> dict[str, Any]:
    wrong = blackjack.differences(policy, BEST["policy"])
    return {
        "policy": policy,
        "return": start_value(blackjack.model(), policy),
        "differences": len(wrong),
        "sticks": sum(policy[blackjack.encode(*hand)] == 0 for hand in wrong),
    }


def learn(lab: ModuleType, seed: int, method: str, episodes: int) -> dict[str, Any]:
    world = blackjack.model()
    if method == "exploring starts":
        agent = new_agent(lab, "MonteCarlo", world, seed, epsilon=0.0)
        lab.exploring_starts(QuickCards(gym.make("Blackjack-v1", sab=True)), agent, episodes, seed)
        policy = greedy(agent, world)  # which has never seen a sum below 12
        return judged(blackjack.tabulate(lambda *hand: policy[blackjack.encode(*hand)]))
    agent = new_agent(lab, method, world, seed, alpha=lambda n: n**-0.8)
    lab.train(new_env(world, episodes), agent, episodes, seed=seed)
    return judged(greedy(agent, world))


class QuickCards(Wrapper):
    """Gymnasium's blackjack spends most of its time in `choice`. This makes that call cheap."""

    class Generator(np.random.Generator):
        def choice(self, a: Any, *more: Any, **options: Any) -> Any:
            if more or options or not isinstance(a, list):
                return super().choice(a, *more, **options)
            return a[int(self.random() * len(a))]

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        dealt = self.env.reset(seed=seed, options=options)
        if seed is not None:
            self.np_random = self.Generator(self.np_random.bit_generator)
        return dealt


def charts(figure: Any, results: Results) -> None:
    policies = {
        name: runs["policy"][figures.typical(runs["return"])] for name, runs in results.items()
    }
    figures.strategies(figure, policies, BEST["policy"])


PART = Part(
    "2",
    "Blackjack",
    about="Monte Carlo, and Q-learning with α = n^−0.8, each for 300,000 episodes with γ = 1 and "
    "ε = 0.1. Each greedy policy is evaluated exactly, and compared with the optimal one on the "
    "200 decisions.",
    trial=learn,
    variants={"Monte Carlo": {"method": "MonteCarlo"}, "Q-learning": {"method": "QLearning"}},
    settings={"episodes": 300_000},
    quick={"episodes": 2_000},
    runs=2,
    measures=[
        Measure("return", "greedy return", 4),
        Measure("differences", "decisions that differ"),
        Measure("sticks", "of those, wrong sticks"),
    ],
    exact={"optimum": {"return": BEST["return"], "differences": 0, "sticks": 0}},
    plots=[Plot("strategies", "The greedy policy of each method's median run.", charts, (8, 5.6))],
)

EXPLORING_STARTS = replace(
    PART,
    id="further-2",
    title="Exploring starts",
    about="Your `exploring_starts` on Gymnasium's own blackjack, against ε-greedy Monte Carlo, "
    "each for 300,000 episodes.",
    variants={
        "ε-greedy": {"method": "MonteCarlo"},
        "exploring starts": {"method": "exploring starts"},
    },
    optional=True,
    survey=20,
)
