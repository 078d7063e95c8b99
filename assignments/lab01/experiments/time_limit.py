"""Gymnasium cuts the lake off after 100 steps. How much does it help to watch the clock?"""

from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map

from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import lake

from .common import arrays, solved

LIMIT = 100
CLOCK = "watches the clock"


def planned(lab: ModuleType, T: Any, R: Any, gamma: float | None) -> tuple[float, np.ndarray]:
    """The chance of the goal, and the action for each time and state. None watches the clock."""
    if gamma is None:
        V, policies = lab.backward_induction(T, R, 1.0, LIMIT)
        return V[0][0], np.argmax(policies, axis=2)
    actions = solved(lab, T, R, gamma)[1].argmax(axis=1)
    V = lab.evaluate_with_limit(T, R, np.eye(4)[actions], 1.0, LIMIT)
    return V[0], np.tile(actions, (LIMIT, 1))


def play(
    lab: ModuleType, seed: int, size: str, gamma: float | None, episodes: int
) -> dict[str, Any]:
    env: Any = gym.make("FrozenLake-v1", map_name=size, max_episode_steps=LIMIT)
    exact, actions = planned(lab, *arrays(lab, env.unwrapped.P), gamma)
    wins = timeouts = 0
    env.reset(seed=seed)
    for _ in range(episodes):
        state, _ = env.reset()
        for t in range(LIMIT):
            state, reward, terminated, _, _ = env.step(int(actions[t, state]))
            if terminated:
                break
        wins += reward == 1
        timeouts += not terminated
    shares = {"played": wins / episodes, "late": timeouts / episodes}
    return {"exact": exact, "actions": actions, **shares}


def clock(figure: Any, results: Results) -> None:
    if runs := results.get(f"8×8, {CLOCK}"):
        actions, times = runs["actions"][0], (0, 50, 75)
        titles = [f"{LIMIT - t} steps left" for t in times]
        for axes, t in zip(figures.panels(figure, titles, 3), times, strict=True):
            figures.board(axes, lake("8x8").grid)
            figures.arrows(axes, lake("8x8"), actions[t], actions[t] != actions[0])


POLICIES = {f"fixed, γ = {gamma}": gamma for gamma in (0.9, 0.99, 0.999)} | {CLOCK: None}
PART = Part(
    "3",
    "A time limit",
    about="The chance of the goal within 100 steps, for part 1's policies and for backward "
    "induction's. Each run also plays 100 episodes in Gymnasium.",
    trial=play,
    variants={
        f"{n}×{n}, {name}": {"size": f"{n}x{n}", "gamma": gamma}
        for n in (4, 8)
        for name, gamma in POLICIES.items()
    },
    settings={"episodes": 100},
    quick={"episodes": 2},
    runs=5,
    measures=[
        Measure("exact", "chance of the goal", 4),
        Measure("played", "share won in play", 2),
        Measure("late", "share out of time", 2),
    ],
    plots=[
        Plot(
            "clock",
            "Backward induction on the 8×8 lake. Orange arrows differ from the first map's.",
            clock,
            (9, 3.3),
        )
    ],
)


def random_lake(lab: ModuleType, seed: int) -> dict[str, Any]:
    rows = generate_random_map(size=8, p=0.8, seed=seed)
    T, R = arrays(lab, lake(rows).to_P())
    best, fixed = (planned(lab, T, R, gamma)[0] for gamma in (None, 0.99))
    holes = "".join(rows).count("H")
    return {"holes": holes, "best": best, "fixed": fixed, "hard": bool(best < 0.1)}


def spread(figure: Any, results: Results) -> None:
    (runs,) = results.values()
    left, right = figures.panels(figure, ["How hard the lakes are", "Holes and difficulty"], 2)
    left.hist(runs["best"], bins=np.linspace(0, 1, 21))
    left.set(xlabel="best chance of the goal within 100 steps", ylabel="lakes")
    right.scatter(runs["holes"], runs["best"], s=12, alpha=0.6)
    right.set(xlabel="holes", ylabel="best chance of the goal")
    right.locator_params("x", integer=True)


RANDOM_LAKES = Part(
    "4",
    "Random lakes",
    about="Each run draws a slippery 8×8 lake. About one cell in five is a hole, and there is "
    "always a path to the goal. The limit is 100 steps.",
    trial=random_lake,
    variants={"8×8": {}},
    runs=200,
    survey=1000,
    measures=[
        Measure("best", "best chance of the goal", 3),
        Measure("fixed", "that of the fixed policy for γ = 0.99", 3),
        Measure("hard", "best chance below 0.1", 0, "share"),
    ],
    plots=[Plot("lakes", "The best that any agent can do on each lake.", spread)],
)
