"""Scripted games for `rollout` and `uct`. The first hand of each is where the search starts."""

from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any

from rlgrade.checks import Wrong, draw
from rlgrade.checks.data import plain
from rlgrade.checks.reading import as_list

Hand = tuple[int, bool]
# By hand: the payoffs of sticking, and the hands that hitting gives. Each list is used in turn.
Game = dict[Hand, tuple[list[int], list[Hand]]]
BUST = (22, False)
# In an order in which one may follow another.
HANDS = [(total, False) for total in range(4, 12)]
HANDS += [(total, ace) for ace in (True, False) for total in range(12, 22)]


def line(*payoffs: list[int], hands: Any = ((12, False), (16, False), (21, False))) -> Game:
    """Each hand pays its list for sticking, and a hit leads to the next."""
    following = [*hands[1 : len(payoffs)], BUST]
    return {hands[at]: (pays, [following[at]]) for at, pays in enumerate(payoffs)}


@draw.generator
def games(d: draw.Draw, size: Any, bust: float = 0.3) -> Game:
    """Hands lead only to later ones, which may be reached by two paths."""
    hands, game = sorted(d.rng.sample(HANDS, d(size)), key=HANDS.index), {}
    for at, hand in enumerate(hands):
        later = hands[at + 1 : at + 3]
        over = [BUST, (d.rng.randint(22, 31), False)]
        hits = [d.rng.choice(later if later and d.rng.random() >= bust else over) for _ in range(3)]
        game[hand] = d.rng.choices([-1, 0, 1], k=d.rng.choice([3, 5])), hits
    return game


class ScriptedSimulator:
    """Its totals depend on how often each action is called on each hand, and not on the order."""

    def __init__(self, game: Game, plays: int) -> None:
        self._results = {hand: (cycle(pays), cycle(hits)) for hand, (pays, hits) in game.items()}
        self._calls = {hand: [0, 0] for hand in game}
        self._root, self._budget = next(iter(game)), 20 * plays * len(game)
        self._paid = [0, 0]  # in all, by first action

    def stick(self, hand: Any) -> int:
        payoff = self._next(tuple(hand), 0, "stick")
        self._paid[tuple(hand) != self._root] += payoff
        return payoff

    def hit(self, hand: Any) -> Hand:
        after = self._next(tuple(hand), 1, "hit")
        self._paid[1] -= after[0] > 21
        return after

    def _next(self, hand: Any, action: int, name: str) -> Any:
        if hand[0] > 21:
            raise Wrong(f"`{name}` received the bust hand {hand}", f"{name} on a bust")
        if hand not in self._results:
            raise Wrong(f"`{name}` received {hand}, which is not a hand that `hit` gave")
        self._budget -= 1
        if self._budget < 0:
            raise Wrong("your code made far more calls than it needs. Does each hand end?")
        self._calls[hand][action] += 1
        return next(self._results[hand][action])

    def __getattr__(self, name: str) -> Any:
        if name in ("draw", "dealer_card"):
            raise Wrong(f"use only the simulator's `hit` and `stick`, and not `{name}`", "peeks")
        raise AttributeError(f"a simulator has `hit` and `stick`, but no `{name}`")

    def __deepcopy__(self, memo: Any) -> "ScriptedSimulator":
        return self  # a copy of a real simulator shares its `draw` too


def search(function: Callable[..., Any], game: Game, plays: int, *parts: str) -> dict[str, Any]:
    """The named `parts` of `function(simulator, hand)`, and what the simulator was asked."""
    root = next(iter(game))
    if plays % 2 and plays < 99:  # an earlier search, of another game, must leave no trace
        other = {hand: ([-pay for pay in pays], hits) for hand, (pays, hits) in game.items()}
        with suppress(Exception):
            function(ScriptedSimulator(other, plays), root)
    simulator = ScriptedSimulator(game, plays)
    result = plain(function(simulator, root))
    found = {"calls": list(simulator._calls.values()), "paid": simulator._paid}
    named = as_list(result, f"the result ({', '.join(parts)})", len(parts)) if parts else []
    for name, part in zip(parts, named, strict=True):
        by_action = isinstance(part, dict) and part.keys() == {"0", "1"}
        found[name] = [part["0"], part["1"]] if by_action else part
    return found


def tell(call: str, game: Game, **inputs: Any) -> str:
    call = call.format(hand=next(iter(game)), **inputs)
    lines = [f"  on {h}, stick gives {pays} and hit {hits}" for h, (pays, hits) in game.items()]
    return "\n".join([call, "The simulator gives these results in turn, over and over:", *lines])
