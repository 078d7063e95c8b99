"""Thompson sampling: its counts exactly, and its choices by their frequencies."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, draw, example

from .agents import ANY_ARMS, Pulls, act_before, choices, new_agent, pulls, run_updates

thompson = Question("thompson", "Thompson sampling", 10)


@thompson.check(weight=4, count=5)
@example(k=2, history=[(1, 1), (1, 0), (0, 0.0), (1, 1.0)], expected={"losses": [1, 1]})
@example(k=2, history=[(0, np.int64(1)), (1, np.float32(1))], expected={"wins": [1, 1]})
def counts(
    lab: Any,
    seed: int,
    k: int = draw.count(ANY_ARMS),
    history: Pulls = pulls(ANY_ARMS, Size(4, 2000), draw.any_of(0, 1, 0.0, 1.0)),
    used: bool = draw.sometimes(),
) -> Observed:
    """`update` counts each arm's wins and losses"""
    agent = new_agent(lab.Thompson, k, seed, used)
    if used:
        act_before(agent)
    for _ in run_updates(agent.update, history):
        yield "the counts", {"wins": agent.wins, "losses": agent.losses}


@draw.generator
def similar_arms(drawing: draw.Draw) -> list[tuple[int, int]]:
    """(wins, losses) within a standard error of one rate, so that no arm's chance is tiny."""
    rate, most = drawing.rng.uniform(0.25, 0.75), 9000 if drawing.special("a long run") else 20
    totals = [drawing.rng.randint(most // 4, most) for _ in range(drawing(Size(2, 5)))]
    wins = [round(n * rate + drawing.rng.uniform(-0.35, 0.35) * n**0.5) for n in totals]
    return [(won, n - won) for won, n in zip(wins, totals, strict=True)]


@draw.generator
def one_best_arm(drawing: draw.Draw) -> list[tuple[int, int]]:
    """The best arm has the highest rate, and the fewest wins."""
    records = [(drawing.rng.randint(300, 900), 2000) for _ in range(drawing(ANY_ARMS))]
    records[drawing(draw.index(ANY_ARMS))] = (200, 20)
    return records


@thompson.check(
    "sure", "`act` takes an arm that is surely the best", weight=2, records=one_best_arm(), count=5
)
@thompson.check(
    "unsure",
    "`act` takes each arm as often as it may be the best",
    weight=4,
    count=2,
    hidden=1,
    draws=800,
)
@example(records=[(1, 0), (0, 1)], draws=3000, expected=[5 / 6, 1 / 6])
@example(records=[(0, 0), (0, 2)], expected=[3 / 4, 1 / 4])
@example(records=[(0, 0), (79, 19)], expected=[1 / 5, 4 / 5])
@example(records=[(0, 0), (0, 0)], draws=200, expected=[1 / 2, 1 / 2])
@example(records=[(3, 1), (3, 1), (3, 1)], draws=300, expected=[1 / 3, 1 / 3, 1 / 3])
def acts(
    lab: Any,
    seed: int,
    records: Any = similar_arms(),
    used: bool = draw.sometimes(),
    draws: int = 8,
) -> Observed:
    wins, losses = np.transpose(records)
    agent = new_agent(lab.Thompson, len(wins), seed)
    yield from choices(agent, draws, used, wins=wins, losses=losses)
