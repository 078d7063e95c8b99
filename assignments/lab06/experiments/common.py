"""What the parts share."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Results, figures
from rlgrade.worlds import TableEnv

from ..model import GAMMA, LIMIT, facts, world

SETTINGS = "γ = 0.9, α = ε = 0.1 and a limit of 1,000 steps"


class CountingEnv(TableEnv):
    """Notes how long each episode was."""

    def __init__(self, variant: str, episodes: int, free_water: bool = False) -> None:
        mdp = world(variant)
        if free_water:  # the water costs nothing
            mdp = replace(mdp, reward=np.maximum(mdp.reward, 0))
        super().__init__(mdp, LIMIT, budget=LIMIT * episodes)
        self.episode_starts: list[int] = []

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        self.episode_starts.append(self.steps)
        return super().reset(seed=seed, options=options)

    def lengths(self) -> np.ndarray:
        # `unique` drops a reset that no step followed.
        return np.diff(np.unique([*self.episode_starts, self.steps]))


def new_agent(lab: ModuleType, method: str, seed: int, **options: Any) -> Any:
    options = {"alpha": 0.1, "gamma": GAMMA, "epsilon": 0.1, **options}
    # The environment has `seed` itself, and the two must not draw the same numbers.
    return getattr(lab, method)(144, 4, seed=seed + 1, **options)


def learning_curves(variant: str, window: int, figure: Any, results: Results) -> None:
    left, right = figures.panels(figure, ["steps per episode", "reward per episode"], 2)
    for axes, key in ((left, "steps"), (right, "reward")):
        figures.curves(
            axes,
            {label: runs[key] for label, runs in results.items()},
            window=window,
            levels={"optimal policy": facts(variant)[key]},
            legend=axes is right,
            xlabel="episode",
        )
    left.set(yscale="log", ylim=(10, None))
    ticks = [tick for tick in (10, 20, 50, 100, 200, 500, 1000) if tick <= left.get_ylim()[1]]
    left.set_yticks(ticks, map(str, ticks))
    left.minorticks_off()
