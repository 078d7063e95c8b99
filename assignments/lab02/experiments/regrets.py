"""Regret on arms that pay 0 or 1: over a long run, after a change, and with late feedback."""

from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures

from ..arms import coins

FIVE_ARMS = [0.5, 0.45, 0.4, 0.3, 0.2]
AGENTS: dict[str, dict[str, Any]] = {
    "ε = 0.1": {"agent": "EpsilonGreedy", "epsilon": 0.1},
    "UCB, c = 0.5": {"agent": "UCB", "c": 0.5},
    "Thompson": {"agent": "Thompson"},
}


class Delayed:
    """Holds an agent's rewards back until a whole batch of them has come."""

    def __init__(self, agent: Any, batch: int) -> None:
        self.agent, self.batch, self.act = agent, batch, agent.act
        self.waiting: list[tuple[int, float]] = []

    def update(self, action: int, reward: float) -> None:
        self.waiting.append((action, reward))
        if len(self.waiting) == self.batch:
            for pull in self.waiting:
                self.agent.update(*pull)
            self.waiting.clear()


def trial(
    lab: ModuleType,
    seed: int,
    steps: int,
    chances: list[float],
    agent: str,
    swap: bool = False,
    batch: int | None = None,
    **settings: Any,
) -> dict[str, Any]:
    half = steps // 2
    player = getattr(lab, agent)(len(chances), seed=seed + 1, **settings)
    pull = coins(chances, seed, half if swap else None)
    actions, _ = lab.play(pull, Delayed(player, batch) if batch else player, steps)
    means = np.repeat([chances, chances[::-1]], half, axis=0) if swap else np.array(chances)
    return halves(lab.regret(means, np.array(actions)))


def halves(regret: Any) -> dict[str, Any]:
    lost, half = np.array(regret, float), len(regret) // 2
    return {"regret": lost, "early": lost[half - 1], "late": lost[-1] - lost[half - 1]}


def growth(figure: Any, results: Results) -> None:
    lines = {name: runs["regret"] for name, runs in results.items()}
    title = "Total regret so far"
    figures.curves(figure.subplots(), lines, window=10, title=title, xlabel="step", ylabel="regret")


part = partial(
    Part,
    trial=trial,
    quick={"steps": 400},
    measures=[Measure("early", "regret, first half"), Measure("late", "regret, second half")],
    plots=[Plot("regret", "A flat curve is an agent that pulls the best arm.", growth, (7.0, 4.0))],
    runs=20,
    survey=40,
)
SWAPPING = {"steps": 2000, "chances": [0.6, 0.4], "swap": True}
LONG_RUN = part(
    "3",
    "Regret in the long run",
    about="10,000 pulls of five arms that pay 1 with the chances 0.5, 0.45, 0.4, 0.3 and 0.2.",
    variants={**AGENTS, "UCB, c = 2": {"agent": "UCB", "c": 2.0}},
    settings={"steps": 10_000, "chances": FIVE_ARMS},
    runs=15,
    survey=30,
)
SWAP = part(
    "4",
    "Arms that swap",
    about="2,000 pulls of two arms with the chances 0.6 and 0.4, which swap after 1,000.",
    variants={**AGENTS, "ε = 0.1, α = 0.1": AGENTS["ε = 0.1"] | {"alpha": 0.1}},
    settings=SWAPPING,
)
DELAY = part(
    "5",
    "Late feedback",
    about="2,000 pulls of part 3's arms. In the late rows, rewards arrive in batches of 200.",
    variants={
        f"{name}, {words}": settings | {"batch": batch}
        for name, settings in AGENTS.items()
        for words, batch in [("at once", None), ("late", 200)]
    },
    settings={"steps": 2000, "chances": FIVE_ARMS},
    runs=50,
    survey=80,
)
FORGETTING = part(
    "further-1",
    "Exp3 and a sliding window",
    about="Part 4's arms again.",
    variants={
        "Exp3, γ = 0.1": {"agent": "Exp3", "gamma": 0.1},
        "window 20": {"agent": "SlidingUCB", "c": 0.5, "window": 20},
        "window 200": {"agent": "SlidingUCB", "c": 0.5, "window": 200},
    },
    settings=SWAPPING,
    optional=True,
)
