"""Rollout, against a scripted simulator. The means do not depend on the order of the hands."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example

from .games import BUST, Game, Hand, games, line, search, tell

rollout = Question("rollout", "Rollout", 6)
ONE_CARD = line([-1, 1, -1, -1], [1, 0], hands=[(14, False), (18, False)])
RISKY = {(19, False): ([1, 0, 1, -1], [BUST, (21, False)]), (21, False): ([1], [BUST])}
TWINS = line([0], [-1], [1], hands=[(13, True), (17, True), (17, False)])  # two hands have one sum
STORY = "rollout(simulator, {hand}, base_policy, m={m}), where base_policy hits only on {hits_on}"
hitting = draw.generator(lambda d, share: [h for h in d.inputs["game"] if d.rng.random() < share])
check = partial(rollout.check, story=partial(tell, STORY), scale=1, tolerance=1e-5)
LONG = {"game": games(Size(3, 20), bust=0.05), "hits_on": hitting(0.8), "count": 10}


@check("means", "Each first action gets the mean payoff of m hands of its own", weight=2, count=6)
@example(game=ONE_CARD, hits_on=[], m=4, expected=[-0.5, 0.5])
@check("bust", "A bust pays -1, and is never passed to `stick`", count=4, game=games(3, bust=0.6))
@example(game=RISKY, hits_on=[], m=4, expected=[0.25, 0])
@check("policy", "After a first hit, the base policy plays the hand to its end", weight=2, **LONG)
@example(game=RISKY, hits_on=[(21, False)], m=4, expected=[0.25, -1])
@example(game=TWINS, hits_on=[(17, True)], m=2, expected=[0, 1])
@check("action", "The action with the larger mean is chosen", game=games(3), part="action", count=8)
@example(game=ONE_CARD, hits_on=[], m=4, expected=1)
def rolls_out(
    lab: Any,
    game: Game = games(3, bust=0),
    hits_on: list[Hand] = hitting(0),
    m: int = draw.count(Size(1, 1101)),
    part: str = "means",
) -> Observed:
    def base_policy(hand: Any) -> int:
        return int(tuple(hand) in hits_on)

    found = search(lambda *start: lab.rollout(*start, base_policy, m), game, m, "action", "means")
    if part == "means":
        yield "the calls of [stick, hit] on the first hand", found["calls"][0]
    yield f"the {part}", found[part]
