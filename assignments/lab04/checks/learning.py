"""Taxi and blackjack, played by the student's parts together and judged by exact values.

docs/labs/lab04.md has the measurements behind each margin.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import LEARNING_SECONDS, Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices, as_list
from rlgrade.worlds import blackjack, draw_grid, start_value

from ..drivers.learning import HANDS, TAXI_LIMIT, decide, drive, taxi_to

learning_check = partial(Check, tries=3, seconds=LEARNING_SECONDS)

STANDS = "RGYB"
TAXI_MARGIN = 4  # a route that never delivers, from one start of the 75, costs 2.8


def taxi_policy(result: Any) -> np.ndarray:
    return as_array(as_fields(result, "Q")[0], (125, 6), "Q").argmax(axis=1)


def taxi_return(result: Any, case: Case) -> float:
    world = taxi_to(case.inputs["destination"])
    return start_value(world, taxi_policy(result), max_steps=TAXI_LIMIT)


def judge_taxi(result: Any, case: Case) -> None:
    got, floor = taxi_return(result, case), case.expected - TAXI_MARGIN
    if got < floor:
        raise Wrong(
            f"expected a greedy return of at least {floor:.2f} (the optimum is "
            f"{case.expected:.2f}), got {got:.2f}"
        )
    if case.inputs["scored"]:
        score = as_array(as_fields(result, "score")[0], (), "the result of `greedy_return`")
        if abs(score - got) > 1e-3:
            raise Wrong(f"the policy's return is {got:.3f}, but `greedy_return` gave {score:.3f}")


def draw_taxi(result: Any, case: Case) -> str:
    destination, aboard = case.inputs["destination"], slice(4, None, 5)
    best = course.optima("lab04")["taxi_policy"][destination::4]
    board = replace(taxi_to(destination), grid=["....."] * 5, arrows="↓↑→←pd")
    key = "With the passenger aboard: d drops off. Some routes tie, and some cells lie on none."
    return f"{draw_grid(board, taxi_policy(result)[aboard], best[aboard])}\n{key}"


def tell_taxi(agent: str, destination: int, scored: bool, steps: int, planning_steps: int) -> str:
    return (
        f"{agent}(125, 6, planning_steps={planning_steps}) takes {steps:,} real steps on Taxi, "
        f"with all fares going to {STANDS[destination]}"
    )


taxi_check = partial(learning_check, driver=drive, judge=judge_taxi, story=tell_taxi)
fares = partial(case, destination=0, steps=4500, planning_steps=5, scored=False, expected=611 / 75)

TAXI = Question(
    "taxi",
    "Planning on Taxi",
    6,
    [
        taxi_check(
            "dyna",
            "Dyna-Q learns the routes from too few steps for Q-learning",
            cases=[fares(agent="DynaQ")],
            weight=2.5,
            needs=["dyna_q"],
            picture=draw_taxi,
        ),
        taxi_check(
            "sweeping",
            "Prioritized sweeping learns them too",
            cases=[fares(agent="PrioritizedSweeping", steps=5500)],
            weight=2.5,
            needs=["prioritized_sweeping"],
            picture=draw_taxi,
        ),
        taxi_check(
            "scored",
            "`greedy_return` gives the return of what Dyna-Q has learned",
            cases=[fares(agent="DynaQ", scored=True)],
            needs=["dyna_q", "greedy_return"],
        ),
    ],
)

ROLLOUT_ERROR = 0.08  # root mean square, over the 40 means
REGRET = {"rollout": 0.35, "uct": 0.6}  # what the wrong decisions may cost, summed over 20 hands


def exact(name: str, case: Case) -> np.ndarray:
    states = [blackjack.encode(total, case.inputs["dealer_card"], ace) for total, ace in HANDS]
    return np.array(course.optima("lab04")["blackjack"][name])[states]


def answers(result: Any, case: Case) -> list[list[Any]]:
    method = case.inputs["method"]
    length = 3 if method == "uct" else 2
    return [as_list(each, f"{method}'s result", length) for each in as_list(result, "results", 20)]


def decisions(result: Any, case: Case) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The student's actions, the method's exact ones, and what differing from each costs."""
    actions = as_indices([each[0] for each in answers(result, case)], (20,), 2, "the action")
    if case.inputs["method"] == "uct":
        return actions, exact("policy", case), exact("gaps", case)
    values = exact("lookahead", case)
    return actions, values.argmax(axis=1), np.ptp(values, axis=1)


def judge_decisions(result: Any, case: Case) -> None:
    actions, best, gaps = decisions(result, case)
    regret, most = gaps @ (actions != best), REGRET[case.inputs["method"]]
    if regret > most:
        raise Wrong(f"expected the wrong decisions to cost at most {most} in all, got {regret:.2f}")


def judge_rollout(result: Any, case: Case) -> None:
    means = as_array([each[1] for each in answers(result, case)], (20, 2), "the means")
    values = exact("lookahead", case)
    errors = means - values
    if (spread := np.sqrt(np.mean(errors**2))) > ROLLOUT_ERROR:
        at = int(np.abs(errors).max(axis=1).argmax())
        raise Wrong(
            f"expected the means within about {ROLLOUT_ERROR} of the exact values, but they are "
            f"{spread:.2f} away. On {HANDS[at]} they should be near "
            f"{values[at].round(2).tolist()}, and are {means[at].round(2).tolist()}"
        )
    judge_decisions(result, case)


def draw_decisions(result: Any, case: Case) -> str:
    actions, best, _ = decisions(result, case)

    def row(title: str, marks: list[str]) -> str:
        cells = [f"{mark:>3}" for mark in marks]
        return f"{title:8}{''.join(cells[:10])}   {''.join(cells[10:])}"

    lines = [
        f"{'':9}{'no usable ace':33}a usable ace",
        row("sum", [str(total) for total, _ in HANDS]),
        row("yours", [(".h" if a == b else "SH")[a] for a, b in zip(actions, best, strict=True)]),
        row("optimal" if case.inputs["method"] == "uct" else "exact", [".h"[b] for b in best]),
        ". sticks, h hits. S and H differ from the last row, which close calls may.",
    ]
    return "\n".join(lines)


blackjack_check = partial(learning_check, driver=decide, picture=draw_decisions)

BLACKJACK = Question(
    "blackjack",
    "Search in blackjack",
    6,
    [
        blackjack_check(
            "rollout",
            "Rollout makes one step of policy improvement",
            judge=judge_rollout,
            story="rollout with m={effort} on each hand from 12 to 21, with your simulator and a "
            "dealer's {dealer_card}. The base policy sticks on 20 or 21",
            cases=[case(method="rollout", dealer_card=8, effort=300)],
            needs=["simulator", "rollout"],
        ),
        blackjack_check(
            "uct",
            "UCT comes close to optimal play",
            judge=judge_decisions,
            story="uct with {effort} simulations on each hand from 12 to 21, with your simulator "
            "and a dealer's {dealer_card}",
            cases=[case(method="uct", dealer_card=8, effort=1200)],
            needs=["simulator", "uct"],
        ),
    ],
)
