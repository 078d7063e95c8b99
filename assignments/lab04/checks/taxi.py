"""Taxi with one destination. A learned policy is judged by its exact return."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from rlgrade import course, worlds
from rlgrade.checks.model import LEARNING, Case, Question, Wrong
from rlgrade.checks.reading import as_fields, as_number

from .learning import read_table, trained

taxi = Question("taxi", "Planning on Taxi", 6)
STANDS, LIMIT = "RGYB", 200
BOUND_FOR = {stand: slice(n, None, 4) for n, stand in enumerate(STANDS)}  # a quarter of the states
MARGIN = 4  # never delivering from one start costs 2.8 if there are 75, and over 8 if there are 25
STORY = """{agent}(125, 6, planning_steps=5) takes {steps:,} real steps on Taxi, where every fare
goes from {route[0]} to {route[1]}"""


@cache
def taxi_on(route: tuple[str, str]) -> worlds.MDP:
    whole, kept, states = worlds.taxi(), BOUND_FOR[route[1]], np.arange(125)
    start = np.isin(states % 5, [n for n, stand in enumerate(STANDS) if stand in route[0]])
    parts = whole.prob[kept], whole.successor[kept] // 4, whole.reward[kept]
    return worlds.MDP(*parts, whole.terminated[kept], start / start.sum(), states)


def judge(result: Any, case: Case) -> None:
    world, kept = taxi_on(case.inputs["route"]), BOUND_FOR[case.inputs["route"][1]]
    got = worlds.start_value(world, read_table(result, world).argmax(axis=1), max_steps=LIMIT)
    best = world.start @ course.optima("lab04")["taxi"]["returns"][kept]
    if got < best - MARGIN:
        raise Wrong(f"expected a greedy return within {MARGIN} of {best:.2f}, got {got:.2f}")
    if "scored" in case.inputs:
        score = as_number(as_fields(result, "score")[0], "the result of `greedy_return`")
        if abs(score - got) > 1e-3:
            raise Wrong(f"the policy's return is {got:.3f}, but `greedy_return` gave {score:.3f}")


def picture(result: Any, case: Case) -> str:
    route, aboard = case.inputs["route"], slice(4, None, 5)
    best = course.optima("lab04")["taxi_policy"][BOUND_FOR[route[1]]]
    board = replace(taxi_on(route), grid=["....."] * 5, arrows="↓↑→←pd")
    policy = read_table(result, board).argmax(axis=1)
    key = "With the passenger aboard: d drops off. Some routes tie, and some cells lie on none."
    return f"{worlds.draw_grid(board, policy[aboard], best[aboard])}\n{key}"


check = partial(taxi.check, judge=judge, story=STORY, route=("G", "R"), steps=2500, **LEARNING)
learns = partial(check, weight=2.5, picture=picture)
dyna = partial(learns, agent="DynaQ", route=("G, Y or B", "R"), steps=4500, needs=["dyna_q"])
sweeping = partial(learns, agent="PrioritizedSweeping", needs=["prioritized_sweeping"])
scores = partial(check, agent="DynaQ", scored=True, needs=["dyna_q", "greedy_return"])


@dyna("dyna", "Dyna-Q learns the routes from too few steps for Q-learning")
@sweeping("sweeping", "Prioritized sweeping learns a route as quickly")
@scores("scored", "`greedy_return` gives the return of what Dyna-Q has learned")
def drives(lab: Any, seed: int, agent: str, route: Any, steps: int, scored: bool = False) -> Any:
    getattr(lab, agent)(2, 2).observe(0, 0, 0.0, 1, False)  # a stub shows before the world is built
    world = taxi_on(route)
    Q = trained(getattr(lab, agent), world, steps, LIMIT, seed, planning_steps=5)
    starts = np.flatnonzero(world.start).tolist()
    return {"Q": Q, "score": scored and lab.greedy_return(world.to_P(), Q.copy(), starts)}
