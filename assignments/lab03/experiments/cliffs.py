"""The two cliffs, where what a method learns depends on whether it allows for its own exploring."""

from collections import Counter
from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import cliff, finishing_chance, start_value

from .common import EPSILON, TD_METHODS, greedy, new_agent, new_env

BEST = course.optima("lab03")["cliff"]
BEST_SLIPPERY = course.optima("lab03")["slippery_cliff"]
START, GOAL, WIDTH = 36, 47, 12


def route_of(policy: np.ndarray) -> list[int]:
    """The states that a policy visits on the plain cliff, up to the goal or the first repeat."""
    route = [START]
    while route[-1] != GOAL and route[-1] not in route[:-1]:
        route.append(int(cliff().successor[route[-1], policy[route[-1]], 0]))
    return route


def walk(lab: ModuleType, seed: int, method: str, episodes: int) -> dict[str, Any]:
    world = cliff()
    agent = new_agent(lab, method, world, seed, alpha=0.5)
    returns = np.array(lab.train(new_env(world, episodes), agent, episodes, seed=seed), float)
    policy = greedy(agent, world)
    route = route_of(policy)
    loops = route[-1] != GOAL
    return {
        "returns": returns,
        "online": returns[-100:].mean(),
        "greedy": start_value(world, policy, max_steps=100),
        "exploring": start_value(world, policy, epsilon=EPSILON, max_steps=100),
        "route": route,
        "steps": np.nan if loops else len(route) - 1,
        "row": np.nan if loops else min(route) // WIDTH,
        "loops": loops,
    }


def slide(
    lab: ModuleType, seed: int, method: str, episodes: int, decay: bool = False
) -> dict[str, Any]:
    world = cliff(slippery=True)
    agent, env = new_agent(lab, method, world, seed, alpha=0.1), new_env(world, episodes)
    if decay:
        returns = []
        for k in range(episodes):
            agent.epsilon = EPSILON * 100 / (100 + k)
            returns.extend(lab.train(env, agent, 1, seed=None if k else seed))
    else:
        returns = lab.train(env, agent, episodes, seed=seed)
    policy = greedy(agent, world)
    return {
        "returns": returns,
        "online": np.mean(returns[-500:]),
        "greedy": start_value(world, policy, max_steps=1000),
        "loops": finishing_chance(world, policy, max_steps=1000) < 0.5,
        "policy": policy,
    }


def routes(figure: Any, results: Results) -> None:
    for axes, runs in zip(figures.panels(figure, list(results), 2), results.values(), strict=True):
        figures.board(axes, cliff().grid)
        taken = Counter(tuple(route) for route in runs["route"])
        for rank, (route, count) in enumerate(taken.most_common(8)):
            rows, columns = np.divmod(route, WIDTH)
            shift = 0.09 * ((rank + 1) // 2) * (-1) ** rank  # so that no route hides another
            loops = route[-1] != GOAL
            colour = figures.ALERT if loops else figures.COLOURS[0]
            width = 0.7 + 3 * count / taken.total()
            axes.plot(columns + shift, rows + shift, color=colour, linewidth=width)
            axes.plot(columns[-1] + shift, rows[-1] + shift, "x" if loops else "", color=colour)


def rewards(best: dict[str, Any], window: int, floor: float) -> Plot:
    def draw(figure: Any, results: Results) -> None:
        figures.curves(
            figure.subplots(),
            {name: runs["returns"] for name, runs in results.items()},
            window=window,
            levels={"optimum": best["return"], "best ε-greedy": best["exploring"]["online"]},
            xlabel="episode",
            ylabel="return while learning",
            ylim=(floor, best["return"] - floor / 30),
        )

    return Plot("rewards", f"Means of {window} episodes, with 95% bands or the single runs.", draw)


def policies(figure: Any, results: Results) -> None:
    shown = {
        "exact: optimal": BEST_SLIPPERY["policy"],
        "exact: best ε-greedy": BEST_SLIPPERY["exploring"]["policy"],
    }
    for name, runs in results.items():
        run = figures.typical(runs["greedy"])
        shown[f"{name}: {runs['greedy'][run]:.1f}".replace(" -", " −")] = runs["policy"][run]
    for axes, policy in zip(figures.panels(figure, list(shown), 2), shown.values(), strict=True):
        figures.board(axes, cliff().grid)
        figures.arrows(axes, cliff(), policy, np.not_equal(policy, BEST_SLIPPERY["policy"]))


def exact(best: dict[str, Any]) -> dict[str, dict[str, float]]:
    online, calm = best["exploring"]["online"], best["exploring"]["greedy"]
    return {
        "best ε-greedy": {"online": online, "exploring": online, "greedy": calm},
        "optimum": {"greedy": best["return"]},
    }


PLAIN = Part(
    "3a",
    "The cliff",
    about="Four methods, for 500 episodes with γ = 1, α = 0.5 and ε = 0.1. Each final table is "
    "evaluated exactly over 100 steps, both greedily and ε-greedily. Steps and rows are those of "
    "the greedy routes that reach the goal; row 0 is the top, and row 2 the cliff's edge.",
    trial=walk,
    variants=TD_METHODS,
    settings={"episodes": 500},
    short=True,
    lesson="Some of SARSA's greedy routes go round in a loop. That is no bug.",
    quick={"episodes": 20},
    runs=10,
    survey=200,
    measures=[
        Measure("online", "online, last 100"),
        Measure("exploring", "ε-greedy return"),
        Measure("greedy", "greedy return", 0, "median"),
        Measure("steps", "route's steps"),
        Measure("row", "highest row"),
        Measure("loops", "routes that loop", statistic="share"),
    ],
    exact=exact(BEST),
    plots=[
        Plot(
            "routes",
            "The commonest greedy routes. Thicker ones came up in more runs, and red ones loop.",
            routes,
            (9, 3.7),
        ),
        rewards(BEST, window=20, floor=-120),
    ],
)

POLICIES = Plot(
    "policies",
    "Each median run's greedy policy and its return. Red arrows differ from the optimal ones.",
    policies,
    (9, 5.5),
)

SLIPPERY = Part(
    "3b",
    "The slippery cliff",
    about="Four methods, for 3,000 episodes with γ = 1, α = 0.1 and ε = 0.1. A move goes sideways "
    "two times in three. Each greedy policy is evaluated exactly over 1,000 steps, and is said to "
    "loop if it usually has not finished by then.",
    trial=slide,
    variants=TD_METHODS,
    settings={"episodes": 3_000},
    quick={"episodes": 10},
    runs=3,
    survey=40,
    measures=[
        Measure("online", "online, last 500"),
        Measure("greedy", "greedy return", statistic="median"),
        Measure("loops", "policies that loop", statistic="share"),
    ],
    exact=exact(BEST_SLIPPERY),
    plots=[POLICIES, rewards(BEST_SLIPPERY, window=200, floor=-320)],
)

DECAY = replace(
    SLIPPERY,
    id="further-4",
    title="Exploration that fades",
    about="SARSA on the slippery cliff for 20,000 episodes, with ε fixed at 0.1 and with "
    "ε = 0.1 · 100 / (100 + k) in episode k.",
    variants={"fixed ε": {"method": "Sarsa"}, "fading ε": {"method": "Sarsa", "decay": True}},
    settings={"episodes": 20_000},
    survey=8,
    plots=[replace(POLICIES, size=(9, 3.7)), rewards(BEST_SLIPPERY, window=500, floor=-200)],
    optional=True,
)
