"""Hidden cards and games."""

from typing import Any

import numpy as np
from numpy.random import Generator

from assignments.lab04.checks.games import BUST, hard, node, soft
from assignments.lab04.checks.simulator import sticks
from assignments.lab04.drivers.search import rollouts
from rlgrade.checks.model import Case, case

from .. import lab04 as reference
from . import legal
from .drawing import pick, several

HANDS = [*map(hard, range(4, 22)), *map(soft, range(12, 22))]


def every_hit(aces: bool) -> list[Case]:
    calls = [
        ("hit", hand, [card])
        for hand in HANDS
        for card in range(1, 11)
        if (hand[1] or card == 1) == aces
    ]
    return [case(dealer_card=3, calls=calls)]


def dealt(rng: Generator, lowest: int, deals: int = 1) -> Case:
    """The dealer's cards are from `lowest` up. Each stack meets every sum that could beat it."""
    up, lines = int(rng.integers(lowest, 11)), []
    cards = [*range(lowest, 11), *[lowest] * 3]
    for _ in range(deals):
        stack = rng.choice(cards, 8).tolist()
        lines += [(total, stack, 0) for total in (int(rng.integers(4, 17)), *range(17, 22))]
    return Case(sticks(up, *lines).inputs)


def random_game(rng: Generator, size: int, bust: float = 0.3) -> Any:
    """Hands lead only to later ones, and none is a hard 21, which no hit survives."""
    hands = [hard(int(total)) for total in np.sort(rng.choice(range(12, 21), size, replace=False))]

    def card(at: int) -> Any:
        later = hands[at + 1 : at + 3]
        return pick(rng, *later) if later and rng.random() >= bust else pick(rng, BUST, hard(25))

    return [
        node(hand, rng.integers(-1, 2, pick(rng, 3, 5)).tolist(), [card(at) for _ in range(3)])
        for at, hand in enumerate(hands)
    ]


def rollout(rng: Generator, bust: float, hitting: int) -> Case | None:
    game = random_game(rng, 5, bust)
    inputs: dict[str, Any] = {"game": game, "m": int(rng.integers(6, 30))}
    inputs["hits_on"] = [list(hand) for hand, _, _ in game[:hitting]]
    _, means = rollouts(reference, **inputs)["returned"]
    return case(**inputs, expected=means) if means[0] != means[1] else None


def search(rng: Generator, size: int, simulations: int, shared: bool = False) -> Case | None:
    """Only games whose every hand is played, and which leave few legal results."""
    inputs: dict[str, Any] = {"game": random_game(rng, size), "simulations": simulations}
    inputs["c"] = pick(rng, 0.8, 1.4, 2.2, 3)
    if shared and len({hand for hand in inputs["game"][0][2] if hand[0] <= 21}) < 2:
        return None
    tables = sorted(legal.searched(**inputs))
    if len(tables) > 40 or np.sum(tables, axis=2).min() < 5:
        return None
    return case(**inputs, expected=tables)


def report(rng: Generator) -> Case:
    simulations, c = int(rng.integers(8, 60)), pick(rng, 0.3, 1, 2)
    return case(game=random_game(rng, 4), simulations=simulations, c=c, expected=True)


def contrary(rng: Generator) -> Case | None:
    """A search in which the most visited action has the worse mean, whatever is chosen."""
    fading, steady = [1] * int(rng.integers(3, 9)) + [-1] * 15, [pick(rng, 0, 1), 0]
    first, second = pick(rng, (fading, steady), (steady, fading))
    game = [node(hard(13), first, [hard(18)]), node(hard(18), second)]
    inputs = {"game": game, "simulations": int(rng.integers(8, 30)), "c": pick(rng, 0.5, 1, 2)}
    for (visits, _), paid in legal.searched(**inputs).items():
        if (visits[0] - visits[1]) * (paid[0] / visits[0] - paid[1] / visits[1]) >= 0:
            return None
    return case(**inputs, expected=True)


HIDDEN = {
    "simulator/hit": lambda rng: every_hit(aces=False),
    "simulator/aces": lambda rng: every_hit(aces=True),
    "simulator/stick": lambda rng: [
        Case(sticks(up, call).inputs)
        for up in range(2, 11)
        for call in [(int(total), rng.integers(2, 11, 8).tolist(), 0) for total in (16, 17, 19, 21)]
    ],
    "simulator/dealer": several(15, dealt, lowest=1, deals=4),
    "simulator/afresh": several(2, dealt, lowest=2, deals=5),
    "rollout/means": several(3, rollout, bust=0, hitting=0),
    "rollout/bust": several(3, rollout, bust=0.6, hitting=1),
    "rollout/policy": several(4, rollout, bust=0.15, hitting=4),
    "rollout/action": several(8, rollout, bust=0.2, hitting=2),
    "uct/rule": several(5, search, size=1, simulations=150),
    "uct/depth": several(5, search, size=2, simulations=80),
    "uct/below": several(2, search, size=2, simulations=50),
    "uct/nodes": several(3, search, size=3, simulations=45, shared=True),
    "uct/report": several(4, report),
    "uct/action": lambda rng: several(2, contrary)(rng) + several(4, report)(rng),
}
