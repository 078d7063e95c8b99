"""Outcomes may come in any order or in parts, and a terminated one may name any next state."""

from collections import Counter
from functools import partial, reduce
from operator import getitem
from typing import Any

from rlgrade.checks import Observed, Question, Size, Wrong, draw, example

gambler_model = Question("gambler_model", "The gambler's problem", 8)
check = partial(gambler_model.check, count=6, hidden=2)


def kind_of(capital: int, stake: int, goal: int) -> str:
    largest_stake = goal / 2 - abs(capital - goal / 2)  # the distance to the nearer end
    if largest_stake == 0:
        return "over"
    if stake == largest_stake:
        return "ending"
    return "plain" if stake < largest_stake else "too large"


def entry(P: Any, *keys: int) -> Any:
    try:
        return reduce(getitem, keys, P)
    except LookupError:
        name = "".join(f"[{key}]" for key in keys)
        raise Wrong(f"your model has no P{name}", name) from None


def described(outcomes: Any) -> list[Any]:
    """Each outcome in words, with its chance. They are sorted, and equal ones are added up."""
    found: Any = Counter()
    for chance, capital, reward, terminated in outcomes:
        where = "terminated" if terminated else f"capital {capital:g}"
        found[f"({where}, reward {reward + 0.0:g})"] += float(chance)
    return [(name, chance) for name, chance in sorted(found.items()) if chance != 0]


@check("flips", "Heads wins the stake, and tails loses it", kind="plain")
@example(goal=4, p_heads=0.4)
@check("endings", "Reaching 0 or the goal ends the game, and the goal pays 1", kind="ending")
@example(goal=2, p_heads=0.4)
@check("large_stakes", "A stake that is too large is cut down", kind="too large")
@example(goal=4, p_heads=0.4)
@check("over", "Every state has every action, and at 0 and the goal nothing happens", kind="over")
@example(goal=4, p_heads=0.4)
@example(goal=100, p_heads=0.4)
def outcomes(
    lab: Any,
    kind: str,
    goal: int = draw.count(Size(4, 15)),
    p_heads: float = draw.between(0.1, 0.9, 0.0, 1.0, 0.123456),
) -> Observed:
    P = lab.gambler_model(goal, p_heads)
    if kind == "over":
        yield "the number of states", len(P)
        yield "the number of actions in each state", [len(entry(P, s)) for s in range(goal + 1)]
    for capital in range(goal + 1):
        for action in range(goal // 2):
            if kind_of(capital, action + 1, goal) == kind:
                found = described(entry(P, capital, action))
                name, words = f"P[{capital}][{action}]", " or ".join(what for what, _ in found)
                yield f"the outcomes of {name}", words
                yield f"the chances in {name} of {words}", [chance for _, chance in found]
