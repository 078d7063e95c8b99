"""Generators of what an agent meets: single steps, whole episodes, and models of a task."""

from collections.abc import Sequence
from typing import Any

from rlgrade.checks.draw import Count, index, rewards
from rlgrade.checks.plans import Draw, Drawn, generator

# (state, action, reward, next_state, next_action, terminated, truncated)
Step = tuple[int, int, float, int, int, bool, bool]
Model = dict[int, dict[int, list[tuple[float, int, float, bool]]]]  # Gymnasium's P
ENDS = {
    "": (False, False),
    "terminated": (True, False),
    "truncated": (False, True),
    "both": (True, True),
}


def step(
    state: int, action: int, reward: float, next_state: int, next_action: int, end: str = ""
) -> Step:
    """For examples. `end` is one of ENDS."""
    return state, action, reward, next_state, next_action, *ENDS[end]


@generator
def steps(
    draw: Draw, states: Count, actions: Count, count: Count, ends: Sequence[str] = ("",)
) -> list[Step]:
    """Unconnected steps, which take the `ends` in turn. Some stay put, and some repeat a pair."""
    found: list[Step] = []
    for t in range(draw(count)):
        state, next_state = draw(index(states)), draw(index(states))
        action, next_action = draw(index(actions)), draw(index(actions))
        if found and draw.rng.random() < 0.3:
            state, action = draw.rng.choice(found)[:2]
        end = ends[(t + draw.plan.number) % len(ends)]
        found.append(step(state, action, draw(rewards()), next_state, next_action, end))
    return found


@generator
def episodes(
    draw: Draw,
    states: Count,
    actions: Count,
    length: Count,
    count: Count = 1,
    ends: Sequence[str] = ("terminated",),
    revisits: bool = True,
) -> list[Step]:
    """The steps of whole episodes, one after another. The first has `length` steps.

    Without `revisits`, no state comes twice in an episode, which may make it shorter.
    """
    found = []
    for number in range(draw(count)):
        size = draw.rng.randint(1, min(draw(length), 9)) if number else draw(length)
        if revisits:
            path = [draw(index(states)) for _ in range(size + 1)]
        else:
            size = min(size, draw(states))
            path = [*draw.rng.sample(range(draw(states)), size), draw(index(states))]
        pairs = [(state, draw(index(actions))) for state in path]
        if revisits and size > 1:
            later = draw.rng.randrange(1, size)
            pairs[later] = pairs[draw.rng.randrange(later)]
        end = ends[(number + draw.plan.number) % len(ends)]
        for t in range(size):
            ending = end if t == size - 1 else ""
            found.append(step(*pairs[t], draw(rewards()), *pairs[t + 1], ending))
    return found


def go(state: int, reward: float) -> list[Any]:
    """For examples: the outcomes of an action that is sure to lead to `state`."""
    return [(1.0, state, reward, False)]


def end(state: int, reward: float) -> list[Any]:
    """The same, where the episode terminates there."""
    return [(1.0, state, reward, True)]


def as_model(rows: Any) -> Model:
    """Gymnasium's P, from lists by state and action."""
    return {
        state: {action: [tuple(outcome) for outcome in pair] for action, pair in enumerate(row)}
        for state, row in enumerate(rows)
    }


def models(
    states: Count, actions: Count, outcomes: int = 1, ends: str = "absorbing", loops: bool = True
) -> Any:
    """Gymnasium's P. A pair has up to `outcomes` outcomes, whose next states may repeat.

    Episodes end in state 0, which is worth nothing ("absorbing"), or "anywhere", or "never".
    Without `loops`, every step leads to a lower state, so that values are exact after few sweeps.
    """

    def pair(draw: Draw, state: int) -> list[Any]:
        if state == 0 and (ends == "absorbing" or not loops):
            return [(1.0, 0, 0.0, True)]
        cuts = sorted(draw.rng.sample(range(1, 20), draw.rng.randint(1, outcomes) - 1))
        found = []
        for low, high in zip([0, *cuts], [*cuts, 20], strict=True):
            to = draw.rng.randrange(draw(states) if loops else state)
            terminated = (
                draw.rng.random() < 0.4 if ends == "anywhere" else ends != "never" and to == 0
            )
            found.append(((high - low) / 20, to, draw(rewards()), terminated))
        if outcomes > 1 and draw.rng.random() < 0.25:  # the very same outcome twice, as on a lake
            found[:1] = [(found[0][0] / 2, *found[0][1:])] * 2
        return found

    def make(draw: Draw) -> Model:
        n_states, n_actions = draw(states), draw(actions)
        rows = [[pair(draw, state) for _ in range(n_actions)] for state in range(n_states)]
        if ends == "never" and draw.special("values that cancel"):
            # A second copy pays the opposite, so the sum of all values never moves.
            rows = [[row[0]] * n_actions for row in rows]
            mirror = [[(p, to + n_states, -r, end) for p, to, r, end in row[0]] for row in rows]
            rows += [[outcomes] * n_actions for outcomes in mirror]
        return as_model(rows)

    return Drawn(make, adopt=as_model)
