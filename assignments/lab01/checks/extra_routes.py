"""Any settings pass if the optimal policy for them takes the route."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, state_values

from ..cliff_grid import CELLS, START, grid_model, moved

extra_routes = Question("extra_routes", "Rewards that choose the route", 5)
TO_PRIZES = ["near", "far by the cliff", "far by the top"]


@lru_cache
def best_actions(gamma: float, step_reward: float) -> np.ndarray:
    """Change one action at a time, for as long as that helps. It is slow, but it is exact."""
    world = MDP.from_P(grid_model(step_reward))
    actions, best, improved = np.full(len(CELLS), 2), -np.inf, True
    while improved:
        improved = False
        for state, action in np.ndindex(len(CELLS), 4):
            if CELLS[state] in "S." and action != actions[state]:
                trial = actions.copy()
                trial[state] = action
                total = state_values(world, trial, gamma).sum()
                if total > best + 1e-10:
                    actions, best, improved = trial, total, True
    return actions


def route_of(actions: Any) -> str:
    """Where the actions lead from the start, if no move slips."""
    path = [START]
    while CELLS[path[-1]] in "S." and len(path) <= len(CELLS):
        path.append(moved(path[-1], actions[path[-1]]))
    if CELLS[path[-1]] == "B":
        return "far by the top" if 0 in path else "far by the cliff"
    return {"A": "near", "C": "jump"}.get(CELLS[path[-1]], "stay")


def judge(result: Any, case: Case) -> None:
    gamma, step_reward = as_array(result, (2,), "(gamma, step_reward)")
    if not (0.1 - 1e-6 <= gamma <= 0.99 + 1e-6 and abs(step_reward) <= 20):
        raise Wrong("gamma should be from 0.1 to 0.99, and step_reward from -20 to 20", "range")
    taken = route_of(best_actions(gamma, step_reward))
    if taken != case.inputs["route"]:
        raise Wrong(f"with these settings, the optimal route is {taken!r}", taken)


check = partial(extra_routes.check, judge=judge, count=3, hidden=2)


@check("prizes", "Each route to a prize can be made optimal", route=draw.one_of(*TO_PRIZES))
@check("no_prize", "So can jumping, and staying for ever", route=draw.one_of("jump", "stay"))
def settings(lab: Any, route: str) -> Any:
    return lab.route_settings(route)
