"""Many short walks, and their judges. Rewards and endings must fit where the agent landed."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rlgrade.checks import Wrong, environment
from rlgrade.checks.data import plain
from rlgrade.checks.judges import implausible, near
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_indices

from ..model import chances, facts
from .worlds import ACTION_NAMES, ACTIONS, CELLS, GOALS, LEFT, SIZE, is_near_a_wall, name, placed

BESIDE = [10, 23, 32, 21, 78, 67]  # A, B and C
EVERYWHERE, LETTERS, LONG = "walks from every cell", "steps beside A, B and C", "one long walk"
ROUTES: dict[str, Any] = {  # starts, actions, and the steps of each walk
    EVERYWHERE: ([*CELLS, *BESIDE * 3], ACTIONS, 2),
    LETTERS: (BESIDE * 16, ACTIONS, 1),  # so often that no correct world misses a letter
    LONG: ([109], [LEFT], 1100),
}
STORY = "PuddleWorld(goal={goal!r}, wind={wind}), with another world built after it: {route}"


class Step(NamedTuple):
    t: int
    state: int
    action: int
    next_state: int
    terminated: int
    truncated: int
    reward: float

    def __str__(self) -> str:
        move = f"{ACTION_NAMES[self.action]} from {name(self.state)}"
        return f"at step {self.t + 1:,}, {move} led to {name(self.next_state)}"


def walk(lab: Any, seed: int, goal: str, wind: bool, route: str) -> list[Any]:
    env, rows = placed(lab, goal, wind), []
    starts, actions, length = ROUTES[route]
    environment.reset(env, seed, {"start": 0})
    for start, action in product([start for start in starts if start != GOALS[goal]], actions):
        state = environment.reset(env, options={"start": start})
        for t in range(length):
            try:
                next_state, reward, terminated, truncated = plain(environment.step(env, action))
            except IndexError:
                if not is_near_a_wall(state):
                    raise
                break  # the check of the walls reports it
            rows.append([t, state, action, next_state, terminated, truncated, reward])
            state = next_state
            if state not in CELLS or terminated or truncated:
                break
    return rows


def read(result: Any) -> list[Step]:
    rows = as_array(result, (None, 7), "each step's (t, state, action, next_state, flags, reward)")
    as_indices(rows[:, 1], (None,), len(CELLS), "a state")
    as_indices(rows[:, 2], (None,), len(ACTIONS), "an action")
    as_indices(rows[:, 4:6], (None, 2), 2, "a flag")
    if len(rows) < 10:
        raise Wrong("the walk ended at once")
    return [Step._make([*map(int, row[:6]), row[6]]) for row in rows.tolist()]


def on_the_grid(result: Any, case: Case) -> list[Step]:
    """Leaves out the steps through a wall, which have their own check."""
    steps = [s for s in read(result) if s.next_state in CELLS and abs(s.next_state - s.state) < 15]
    steps = [s for s in steps if abs(s.next_state % SIZE - s.state % SIZE) <= 2]
    if case.inputs["route"] == LETTERS and not {s.next_state for s in steps} >= {*GOALS.values()}:
        raise Wrong("the agent never came to one of the cells A, B and C. Fix the moves first.")
    return steps


def possible(result: Any, case: Case) -> None:
    steps = read(result)
    odds = np.array([chances(s.state, s.action, case.inputs["wind"]) for s in steps])
    pairs = zip(steps, odds, strict=True)
    if faults := [s for s, p in pairs if s.next_state not in CELLS or not p[s.next_state]]:
        symptom = "second step" if min(faults).t and len(faults) > 100 else None
        raise Wrong(f"{min(faults)}, which cannot happen", symptom)
    # A fault may be confined to one part of the map.
    hits = odds.argmax(axis=1) == [s.next_state for s in steps]
    rows, columns = np.divmod([s.state for s in steps], SIZE)
    pay = np.array([facts("A")["rewards"][s.state] for s in steps])
    for what, values in (("row", rows), ("column", columns), ("reward", pay)):
        for value in np.unique(values):
            got, want = hits[values == value], odds[values == value].max(axis=1).mean()
            if implausible(got.sum(), len(got), want):
                where = f"the steps from the cells whose {what} is {value}"
                shares = f"expected about {want:.0%} with no slip and no gust, got {got.mean():.0%}"
                raise Wrong(f"of {where}, {shares}")


def rewards(result: Any, case: Case) -> None:
    steps, pay = on_the_grid(result, case), facts(case.inputs["goal"])["rewards"]
    fits = near([s.reward for s in steps], [pay[s.next_state] for s in steps])
    faults = [s for s, fit in zip(steps, fits, strict=True) if not fit]
    if not faults:
        return
    kinds = dict(enumerate(map(str, pay))) | {state: letter for letter, state in GOALS.items()}
    symptom: Any = sorted({(kinds[s.next_state], s.reward) for s in faults})
    if all(s.next_state == s.state and s.reward == 0 for s in faults):
        symptom = "staying is free"
    elif all(s.reward == pay[s.state] for s in faults):
        symptom = "the cell before"
    elif len({(s.next_state, s.reward) for s in steps}) > len({s.next_state for s in steps}):
        blown = all(s.reward == pay[s.next_state - 1] for s in faults)
        symptom = "the cell to the west" if blown else None
    want = pay[faults[0].next_state]
    raise Wrong(f"{faults[0]}: expected a reward of {want}, got {faults[0].reward:g}", symptom)


def endings(result: Any, case: Case) -> None:
    steps, goal = on_the_grid(result, case), GOALS[case.inputs["goal"]]
    if cut := next((s for s in steps if s.truncated), None):
        word = "truncated at the goal" if cut.next_state == goal else "truncated"
        raise Wrong(f"{cut}: expected truncated = False, got True", word)
    if faults := [s for s in steps if s.terminated != (s.next_state == goal)]:
        places = dict.fromkeys(GOALS.values(), "another letter") | {goal: "the goal"}
        symptom = {places.get(s.next_state, "late" if s.t > 100 else "elsewhere") for s in faults}
        got = bool(faults[0].terminated)
        raise Wrong(f"{faults[0]}: expected terminated = {not got}, got {got}", sorted(symptom))
