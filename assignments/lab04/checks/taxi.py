"""Taxi with one destination. A learned policy is judged by its exact return."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from rlgrade import course, worlds
from rlgrade.checks.model import Case, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields
from rlgrade.worlds import MDP, draw_grid, start_value

from .learning import learning_check, trained

TAXI_LIMIT = 200
STANDS = "RGYB"
TAXI_MARGIN = 4  # a route that never delivers, from one start of the 75, costs 2.8


@cache
def taxi_to(destination: int) -> MDP:
    """The quarter of Taxi in which all fares go to one place. Its state is Taxi's, over 4."""
    whole, kept = worlds.taxi(), slice(destination, None, 4)
    parts = whole.prob[kept], whole.successor[kept] // 4, whole.reward[kept]
    return MDP(*parts, whole.terminated[kept], 4 * whole.start[kept], np.arange(125))


def drive(
    lab: Any, agent: str, destination: int, scored: bool, seed: int, **settings: Any
) -> dict[str, Any]:
    kind = getattr(lab, agent)
    kind(2, 2).observe(0, 0, 0.0, 1, False)  # a stub shows now, before the world is built
    world = taxi_to(destination)
    Q = trained(kind, world, limit=TAXI_LIMIT, seed=seed, **settings)
    starts = np.flatnonzero(world.start).tolist()
    return {"Q": Q, "score": scored and lab.greedy_return(world.to_P(), Q.copy(), starts)}


def taxi_policy(result: Any) -> np.ndarray:
    return as_array(as_fields(result, "Q")[0], (125, 6), "Q").argmax(axis=1)


def taxi_return(result: Any, case: Case) -> float:
    world = taxi_to(case.inputs["destination"])
    return start_value(world, taxi_policy(result), max_steps=TAXI_LIMIT)


def judge_taxi(result: Any, case: Case) -> None:
    got, floor = taxi_return(result, case), case.expected - TAXI_MARGIN
    if got < floor:
        raise Wrong(
            f"expected a greedy return of at least {floor:.2f} (the optimum is "
            f"{case.expected:.2f}), got {got:.2f}"
        )
    if case.inputs["scored"]:
        score = as_array(as_fields(result, "score")[0], (), "the result of `greedy_return`")
        if abs(score - got) > 1e-3:
            raise Wrong(f"the policy's return is {got:.3f}, but `greedy_return` gave {score:.3f}")


def draw_taxi(result: Any, case: Case) -> str:
    destination, aboard = case.inputs["destination"], slice(4, None, 5)
    best = course.optima("lab04")["taxi_policy"][destination::4]
    board = replace(taxi_to(destination), grid=["....."] * 5, arrows="↓↑→←pd")
    key = "With the passenger aboard: d drops off. Some routes tie, and some cells lie on none."
    return f"{draw_grid(board, taxi_policy(result)[aboard], best[aboard])}\n{key}"


def tell_taxi(agent: str, destination: int, scored: bool, steps: int, planning_steps: int) -> str:
    return (
        f"{agent}(125, 6, planning_steps={planning_steps}) takes {steps:,} real steps on Taxi, "
        f"with all fares going to {STANDS[destination]}"
    )


taxi_check = partial(learning_check, driver=drive, judge=judge_taxi, story=tell_taxi)
fares = partial(case, destination=0, steps=4500, planning_steps=5, scored=False, expected=611 / 75)

taxi = Question(
    "taxi",
    "Planning on Taxi",
    6,
    [
        taxi_check(
            "dyna",
            "Dyna-Q learns the routes from too few steps for Q-learning",
            cases=[fares(agent="DynaQ")],
            weight=2.5,
            needs=["dyna_q"],
            picture=draw_taxi,
        ),
        taxi_check(
            "sweeping",
            "Prioritized sweeping learns them too",
            cases=[fares(agent="PrioritizedSweeping", steps=5500)],
            weight=2.5,
            needs=["prioritized_sweeping"],
            picture=draw_taxi,
        ),
        taxi_check(
            "scored",
            "`greedy_return` gives the return of what Dyna-Q has learned",
            cases=[fares(agent="DynaQ", scored=True)],
            needs=["dyna_q", "greedy_return"],
        ),
    ],
)
