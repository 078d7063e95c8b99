"""Rollout, against a scripted simulator. The means do not depend on the order of the hands."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example

from .games import BUST, Game, Hand, games, search, tell

rollout = Question("rollout", "Rollout", 6)
ONE_CARD = {(14, False): ([-1, 1, -1, -1], [(18, False)]), (18, False): ([1, 0], [BUST])}
RISKY = {(19, False): ([1, 0, 1, -1], [BUST, (21, False)]), (21, False): ([1], [BUST])}
TWINS = {  # two hands have one sum, and only the ace tells them apart
    (13, True): ([0], [(17, True)]),
    (17, True): ([-1], [(17, False)]),
    (17, False): ([1], [BUST]),
}


def story(game: Game, hits_on: list[Hand], m: int, **_: Any) -> str:
    call = f"rollout(simulator, {next(iter(game))}, base_policy, m={m})"
    return tell(f"{call}, where base_policy hits only on {hits_on}", game)


@draw.generator
def hitting(d: draw.Draw, share: float) -> list[Hand]:
    return [hand for hand in d.inputs["game"] if d.rng.random() < share]


check = partial(rollout.check, story=story, scale=1, tolerance=1e-5)


@check("means", "Each first action gets the mean payoff of m hands of its own", weight=2, count=6)
@example(game=ONE_CARD, hits_on=[], m=4, expected=[-0.5, 0.5])
@check("bust", "A bust pays -1, and is never passed to `stick`", count=4, game=games(3, bust=0.6))
@example(game=RISKY, hits_on=[], m=4, expected=[0.25, 0])
@check(
    "policy",
    "After a first hit, the base policy plays the hand to its end",
    weight=2,
    count=10,
    game=games(Size(3, 20), bust=0.05),
    hits_on=hitting(0.8),
)
@example(game=RISKY, hits_on=[(21, False)], m=4, expected=[0.25, -1])
@example(game=TWINS, hits_on=[(17, True)], m=2, expected=[0, 1])
@check(
    "action", "The action with the larger mean is returned", game=games(3), part="action", count=8
)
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
