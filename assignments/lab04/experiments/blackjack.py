"""Blackjack: planning at the moment of decision, with a simulator in place of a table."""

from collections.abc import Callable
from functools import cache
from itertools import chain, count
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import TableEnv, blackjack, start_value

BEST = course.optima("lab04")["blackjack"]
HANDS = {blackjack.encode(*hand): hand for hand in blackjack.DECISIONS}


def searcher(lab: ModuleType, seed: int, method: str, effort: int) -> Callable[..., int]:
    """A function of (sum, dealer's card, usable ace) that searches, and returns its choice."""
    rng = np.random.default_rng(seed + 1)
    shoes = (rng.integers(1, 14, 10_000).clip(max=10).tolist() for _ in count())
    draw = chain.from_iterable(shoes).__next__

    def search(total: int, card: int, ace: int) -> int:
        simulator, hand = lab.BlackjackSimulator(card, draw), (total, bool(ace))
        if method == "rollout":
            return lab.rollout(simulator, hand, lambda hand: int(hand[0] < 20), effort)[0]
        return lab.uct(simulator, hand, effort)[0]

    return search


def judged(policy: Any) -> dict[str, Any]:
    wrong = blackjack.differences(policy, BEST["policy"])
    return {
        "return": start_value(blackjack.model(), policy),
        "differences": len(wrong),
        "sticks": sum(policy[blackjack.encode(*hand)] == 0 for hand in wrong),
    }


def search_everywhere(lab: ModuleType, seed: int, method: str, effort: int) -> dict[str, Any]:
    policy = blackjack.tabulate(searcher(lab, seed, method, effort))
    return {"policy": policy, **judged(policy)}


def charts(figure: Any, results: Results) -> None:
    shown = {
        name: runs["policy"][figures.typical(runs["return"])] for name, runs in results.items()
    }
    figures.strategies(figure, shown, BEST["policy"])


def play(lab: ModuleType, seed: int, afresh: bool, effort: int, deals: int) -> dict[str, Any]:
    search = searcher(lab, seed, "uct", effort)
    remembered = cache(search)
    env = TableEnv(blackjack.model())
    payoff, decisions, costs = 0.0, 0, np.zeros(deals)
    for deal in range(deals):
        state, _ = env.reset(seed=seed + deal)  # both rows are dealt the same hands
        terminated = False
        while not terminated:
            action = 1
            if state in HANDS:
                action = (search if afresh else remembered)(*HANDS[state])
                decisions += 1
                if action != BEST["policy"][state]:
                    costs[deal] += BEST["gaps"][state]
            state, reward, terminated, _, _ = env.step(action)
        payoff += reward
    return {
        "payoff": payoff / deals,
        "return": BEST["return"] - costs.mean(),
        "searches": decisions if afresh else remembered.cache_info().currsize,
        "lost": costs.cumsum(),
    }


def losses(figure: Any, results: Results) -> None:
    lines = {name: runs["lost"] for name, runs in results.items()}
    figures.curves(
        figure.subplots(), lines, xlabel="deals", ylabel="stakes lost to wrong decisions"
    )


PART = Part(
    "3",
    "Search in blackjack",
    about="One search for each of the 200 decisions gives a policy, which is evaluated exactly. "
    "Rollout's base policy sticks on 20 or 21. The number in a name is m for rollout, and the "
    "simulations for UCT.",
    trial=search_everywhere,
    variants={
        "rollout 100": {"method": "rollout", "effort": 100},
        **{f"UCT {n:,}": {"method": "uct", "effort": n} for n in (100, 1_000, 10_000)},
    },
    quick={"effort": 5},
    runs=3,
    survey=18,
    measures=[
        Measure("return", "return", 4),
        Measure("differences", "decisions that differ"),
        Measure("sticks", "of those, wrong sticks"),
    ],
    exact={
        "base policy": judged(BEST["base"]["policy"]),
        "base, improved once": judged(BEST["improved"]["policy"]),
        "optimum": judged(BEST["policy"]),
    },
    plots=[Plot("strategies", "The policy of each method's median run.", charts, (11, 5.2))],
    lesson="The reference's UCT tries sticking first. Hitting first is as correct, and gives about "
    "45 differences with 100 simulations, and about 14 with 1,000.",
)

AFRESH = Part(
    "further-4",
    "Searching afresh",
    about="UCT with 1,000 simulations plays 2,000 deals, searching at every decision or only the "
    "first time that it meets each. The mean payoff is mostly luck. The expected return is the "
    "optimum less the exact cost of each wrong decision, and is far more precise.",
    trial=play,
    variants={"cached": {"afresh": False}, "afresh": {"afresh": True}},
    settings={"effort": 1_000, "deals": 2_000},
    quick={"effort": 10, "deals": 50},
    runs=3,
    survey=6,
    measures=[
        Measure("payoff", "mean payoff", 3),
        Measure("return", "expected return", 4),
        Measure("searches", "searches", 0),
    ],
    exact={"optimum": {"payoff": BEST["return"], "return": BEST["return"]}},
    plots=[Plot("losses", "Means over runs, with 95% bands or the single runs.", losses)],
    optional=True,
    timed=True,
)
