"""UCT, against a scripted simulator. Its counts of calls must be ones that the rule allows."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, draw, example
from rlgrade.checks.judges import near
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_fields, as_indices, show

from .games import HANDS, Game, games, line, search, tell

uct = Question("uct", "UCT", 11)


def story(c: float | None, **inputs: Any) -> str:
    option = "" if c is None else f", c={c}"
    return tell("uct(simulator, {hand}, simulations={simulations}" + f"{option})", **inputs)


def searched(lab: Any, game: Game, simulations: int, c: float | None, *parts: str) -> Any:
    options = {} if c is None else {"c": c}
    return search(lambda *start: lab.uct(*start, simulations, **options), game, simulations, *parts)


@draw.generator
def climbs(d: draw.Draw) -> Game:
    return line([-1], [-1], [1], hands=sorted(d.rng.sample(HANDS, 3), key=HANDS.index))


@draw.generator
def fading(d: draw.Draw) -> Game:
    """One action's luck turns, which may leave the most visited one with the worse mean."""
    return line(*d.rng.sample([[1] * d.rng.randint(3, 8) + [-1] * 15, [1, 0]], 2))


def by_name(game: Game, calls: Any) -> dict[str, int]:
    rows = zip(game, calls, strict=True)
    return {f"calls of {n}({h})": row[a] for h, row in rows for a, n in enumerate(["stick", "hit"])}


C = draw.one_of(draw.between(0.5, 3), None, 2, draw.between(0.5, 3))  # None leaves the default
check = partial(uct.check, story=story, count=8, simulations=draw.any_of(*range(30, 100)), c=C)
CLIMBING = {"game": climbs(), "simulations": draw.any_of(*range(90, 120)), "count": 1, "hidden": 1}
FADING = {"game": fading(), "simulations": draw.any_of(*range(8, 30)), "count": 0}
# Two hands have one sum. The soft one should be hit, and the hard one not.
EIGHTEENS = line([-1], [-1], [1], hands=[(13, True), (18, True), (18, False)])
TWO_PATHS = line([-1], [-1], [1]) | {(12, False): ([-1], [(16, False), (21, False)])}


@check("rule", "Untried actions come first, and then the best score", weight=3, game=games(1))
@example(game=line([0]), simulations=30, c=0, expected={"calls of hit((12, False))": 1})
@example(game=line([0], hands=[(4, False)]), simulations=100, c=2.5)
@example(game=line([0], hands=[(21, True)]), simulations=1200, c=12)
@check("below", "The search improves its play below the root too", c=1.5, climbing=True, **CLIMBING)
@check("depth", "Each hand follows the rule, with counts of its own", weight=2, game=games(2))
@example(game=line([1] * 3 + [-1] * 12, [1]), simulations=40, c=1)
@example(game=line([1], [0], hands=[(5, False), (11, False)]), simulations=100, c=3)
@example(game=line(*[[-1]] * 4, [1], hands=HANDS[22:]), simulations=60, c=3)
@check("nodes", "Each hand has one node, by whatever path it is reached", weight=1.5, game=games(3))
@example(game=TWO_PATHS, simulations=30, c=0.5)
@example(game=EIGHTEENS, simulations=30, c=0.5)
def calls(lab: Any, game: Game, simulations: int, c: Any, climbing: bool = False) -> Observed:
    made = searched(lab, game, simulations, c)["calls"]
    # A search that plays at random below the root has other counts each time.
    if climbing and sum(made[1]) >= 50 and min(made[1]) > sum(made[1]) / 4:
        raise Wrong(f"the second hand should mostly be hit, but [stick, hit] got {made[1]}", "even")
    yield "the calls", by_name(game, made)


def root_calls(result: Any, case: Case) -> np.ndarray:
    """Each simulation must make one call on the first hand."""
    shape, simulations = (len(case.inputs["game"]), 2), case.inputs["simulations"]
    made = as_indices(as_fields(result, "calls")[0], shape, 10**9, "the calls")[0]
    if made.sum() != simulations or not made.all():
        wanted = f"{simulations} calls of [stick, hit] on the first hand, some of each"
        reused = made.min() == 1 and made.sum() < simulations - 1
        raise Wrong(f"expected {wanted}, got {show(made)}", "reused" if reused else None)
    return made


def judge_report(result: Any, case: Case) -> None:
    """Audits `visits` and `means` against what the simulator was asked and what it paid."""
    made, names = root_calls(result, case), ("visits", "means", "paid")
    visits, means, paid = (as_array(as_fields(result, name)[0], (2,), name) for name in names)
    if (visits != made).any():
        raise Wrong(f"your calls make the visits {show(made)}, not {show(visits)}", visits - made)
    if not near(means, paid / made).all():
        rivals = {"totals": paid, "over all simulations": paid / made.sum()}
        symptom = next((word for word, rival in rivals.items() if near(means, rival).all()), means)
        wanted = f"means = {show(paid / made)} from payoffs of {show(paid)} in all"
        raise Wrong(f"expected {wanted}, got {show(means)}", symptom)


def judge_action(result: Any, case: Case) -> None:
    made, (chosen, means) = root_calls(result, case), as_fields(result, "action", "means")
    action, means = int(as_indices(chosen, (), 2, "the action")), as_array(means, (2,), "means")
    if made[action] < made.max():
        symptom = "better mean" if means[action] > means[1 - action] else "worse mean"
        raise Wrong(f"the visits are {show(made)}, but you chose the action {action}", symptom)


@check("afresh", "Each simulation asks anew", judge=root_calls, weight=0.5, c=3, **CLIMBING)
@check("report", "`visits` and `means` are the root's", judge=judge_report, weight=1.5, count=4)
@check("action", "The most visited action is chosen", judge=judge_action, weight=1.5, **FADING)
@example(game=line([1]), simulations=10, c=1)
@example(game=line([-1], [1]), simulations=10, c=1)
@example(game=line([1] * 3 + [-1] * 12, [1]), simulations=9, c=1)
@example(game=line([0, 1], [1] * 4 + [-1] * 12), simulations=11, c=2)
def reports(lab: Any, simulations: int, c: Any, game: Game = games(4)) -> Any:
    return searched(lab, game, simulations, c, "action", "visits", "means")
