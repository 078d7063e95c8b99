"""Blackjack without chance: stacked cards for the simulator, a scripted simulator for a search."""

from itertools import cycle
from types import ModuleType
from typing import Any

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong

SPARE = [10] * 20  # lies under each stack, for a dealer who draws too much

# A hand, the payoffs of sticking on it, and the hands that hitting it gives.
Game = list[list[Any]]


def deals(lab: ModuleType, dealer_card: int, calls: list[list[Any]]) -> list[Any]:
    """Each call is a method of one simulator, a hand, and the cards that `draw` gives to it."""
    stack = [*calls[0][2], *SPARE]

    def draw() -> int:
        if not stack:
            raise Wrong("one call drew more than 20 cards", "endless")
        return stack.pop(0)

    simulator, results = lab.BlackjackSimulator(dealer_card, draw), []
    for method, hand, _ in calls:
        results.append(plain(getattr(simulator, method)(tuple(hand))))
        if len(results) < len(calls):
            stack[:] = [*calls[len(results)][2], *SPARE]
    return results


class ScriptedSimulator:
    """Each action on each hand has its own list of results, which it gives in turn, for ever.

    So the totals depend on how often each is called, and not on the order of the calls.
    """

    def __init__(self, game: Game, plays: int) -> None:
        self._results = {tuple(hand): (cycle(pays), cycle(hits)) for hand, pays, hits in game}
        self._calls = {hand: [0, 0] for hand in self._results}
        self._root = tuple(game[0][0])
        self._paid = [0, 0]  # in all, by first action
        self._budget = 10 * plays * len(game)

    def stick(self, hand: Any) -> int:
        payoff = self._next(hand, 0)
        self._paid[tuple(hand) != self._root] += payoff
        return payoff

    def hit(self, hand: Any) -> tuple[int, bool]:
        total, usable_ace = self._next(hand, 1)
        self._paid[1] -= total > 21
        return total, usable_ace

    def _next(self, hand: Any, action: int) -> Any:
        hand, name = tuple(hand), ("stick", "hit")[action]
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

    def _record(self, returned: Any) -> dict[str, Any]:
        return {"returned": returned, "calls": list(self._calls.values()), "paid": self._paid}


def rollouts(lab: ModuleType, game: Game, hits_on: list[Any], m: int) -> dict[str, Any]:
    def base_policy(hand: Any) -> int:
        return int(list(hand) in hits_on)

    simulator = ScriptedSimulator(game, 2 * m)
    return simulator._record(lab.rollout(simulator, tuple(game[0][0]), base_policy, m))


def search(lab: ModuleType, game: Game, simulations: int, **options: float) -> dict[str, Any]:
    simulator = ScriptedSimulator(game, simulations)
    return simulator._record(lab.uct(simulator, tuple(game[0][0]), simulations, **options))
