"""Audits of many short walks. Pay and endings are judged by where the agent really landed."""

from typing import Any, NamedTuple

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Wrong, case
from rlgrade.checks.reading import as_array, as_indices

from ..model import facts, moves
from .cells import ACTION_NAMES, ACTIONS, DOWN, GOALS, LEFT, RIGHT, SIZE, UP, at, built, name

CELLS = range(SIZE * SIZE)
# Steps onto A, B and C, taken so often that no correct world misses one of the three.
AIMS = [
    *[(at(0, 10), RIGHT), (at(1, 11), UP)],
    *[(at(2, 8), RIGHT), (at(1, 9), DOWN)],
    *[(at(6, 6), RIGHT), (at(5, 7), DOWN)],
] * 16


class Step(NamedTuple):
    t: int
    state: int
    action: int
    landed: int
    reward: float
    terminated: bool
    truncated: bool

    def __str__(self) -> str:
        return f"{ACTION_NAMES[self.action]} from {name(self.state)} led to {name(self.landed)}"


def tour(goal: str, wind: bool, everywhere: bool = True) -> Case:
    """Two steps each way from every cell, or one from the cells beside A, B and C."""
    if everywhere:
        starts, aims, length = [cell for cell in CELLS if cell != GOALS[goal]], AIMS, 2
    else:
        starts, aims, length = [start for start, _ in AIMS], [], 1
    route: Any = {"starts": starts, "actions": ACTIONS, "aims": aims, "length": length}
    return case(goal=goal, wind=wind, **route, expected="all")


def upwind(goal: str, start: int) -> Case:
    route: Any = {"starts": [start] * 20, "actions": [LEFT], "aims": [], "length": 150}
    return case(goal=goal, wind=True, **route, expected="mixed")


def tell(
    goal: str, wind: bool, starts: list[int], actions: list[int], length: int, **_: Any
) -> str:
    walk = f"short walks in each direction, from {len(set(starts))} cells"
    if len(set(starts)) == 1:
        walk = f"{length:,} steps {ACTION_NAMES[actions[0]]} from {name(starts[0])}"
        walk += f", in each of {len(starts)} episodes" * (len(starts) > 1)
    return f"{built(goal, wind)}, with another world built after it:\n{walk}"


def read(result: Any) -> list[Step]:
    rows = as_array(result, (None, 7), "each step's (t, state, action, next_state, reward, flags)")
    as_indices(rows[:, 1], (None,), len(CELLS), "a state")
    as_indices(rows[:, 2], (None,), len(ACTIONS), "an action")
    as_indices(rows[:, 5:], (None, 2), 2, "a flag")
    if not len(rows):
        raise Wrong("no step returned a result")
    return [
        Step(int(t), int(state), int(action), int(landed), reward, bool(over), bool(cut))
        for t, state, action, landed, reward, over, cut in rows.tolist()
    ]


def on_the_grid(result: Any, case: Case) -> list[Step]:
    """Leaves out the steps through a wall, which have their own check."""
    steps = [
        step
        for step in read(result)
        if step.landed in CELLS
        and abs(step.landed % SIZE - step.state % SIZE) <= 2
        and abs(step.landed // SIZE - step.state // SIZE) <= 1
    ]
    if case.expected == "all" and not {step.landed for step in steps} >= set(GOALS.values()):
        raise Wrong("the agent never came to some of the cells A, B and C. Mend the moves first.")
    return steps


def judge_walk(result: Any, case: Case) -> None:
    table = moves(case.inputs["wind"])
    faults = [s for s in read(result) if s.landed not in table[s.state][s.action][::2]]
    if faults:
        first = min(faults, key=lambda step: step.t)
        raise Wrong(
            f"at step {first.t + 1} of an episode, {first}, which cannot happen",
            "second step" if first.t and len(faults) > 100 else None,
        )


def judge_gusts(result: Any, case: Case) -> None:
    """For `upwind`. Wherever it starts, a step ends as intended with a chance of 0.45 to 0.47.

    By Hoeffding's bound, an episode's share of such steps leaves the band less than once in 10^10.
    """
    steps, length = read(result), case.inputs["length"]
    calm = [step.landed == step.state - (step.state % SIZE > 0) for step in steps]
    shares = [np.mean(calm[k - s.t : k + 1]) for k, s in enumerate(steps) if s.t == length - 1]
    if not shares:
        raise Wrong(f"no episode lasted {length} steps, though the goal is far away")
    if min(shares) < 0.15 or max(shares) > 0.78:
        raise Wrong(
            "expected a little under half of each episode's steps to have no slip and no gust, but "
            f"the episodes' shares ran from {min(shares):.0%} to {max(shares):.0%}",
            "all or nothing" if min(shares) < 0.15 and max(shares) > 0.78 else None,
        )


def judge_rewards(result: Any, case: Case) -> None:
    steps, pay = on_the_grid(result, case), facts(case.inputs["goal"])["rewards"]
    fits = near([step.reward for step in steps], [pay[step.landed] for step in steps])
    if faults := [step for step, fit in zip(steps, fits, strict=True) if not fit]:
        first = faults[0]
        raise Wrong(
            f"{first}: expected a reward of {pay[first.landed]}, got {first.reward:g}",
            _pattern(steps, faults, pay),
        )


def _pattern(steps: list[Step], faults: list[Step], pay: list[int]) -> Any:
    """What the wrong rewards have in common."""
    if all(step.landed == step.state and step.reward == 0 for step in faults):
        return "staying is free"
    if all(step.reward == pay[step.state] for step in faults):
        return "the cell before"
    if len({(step.landed, step.reward) for step in steps}) > len({step.landed for step in steps}):
        blown = all(step.reward == pay[step.landed - 1] for step in faults)
        return "the cell to the west" if blown else None
    letters = {cell: letter for letter, cell in GOALS.items()}
    kinds = {(letters.get(step.landed, str(pay[step.landed])), step.reward) for step in faults}
    return sorted(kinds)


def judge_endings(result: Any, case: Case) -> None:
    steps, goal = on_the_grid(result, case), GOALS[case.inputs["goal"]]
    for step in steps:
        if step.truncated:
            raise Wrong(
                f"at step {step.t + 1:,}, {step}: expected truncated = False, got True",
                "truncated at the goal" if step.landed == goal else "truncated",
            )
    if faults := [step for step in steps if step.terminated != (step.landed == goal)]:
        first = faults[0]
        cells = np.array([step.landed for step in faults])
        symptom: str | None
        if all(step.state == goal or step.landed == goal for step in faults):
            symptom = "not at the goal"
        elif goal not in cells and np.isin(cells, list(GOALS.values())).all():
            symptom = "at another letter"
        else:
            symptom = "after a long time" if first.t > 100 else None
        raise Wrong(
            f"at step {first.t + 1:,}, {first}: expected terminated = {not first.terminated}, "
            f"got {first.terminated}",
            symptom,
        )
    if case.expected != "all" and len(steps) < 10:
        raise Wrong("the walk ended at once")
