"""`act` and `train` are given, but may be rewritten. The pond alone is too easy to show a slip."""

from typing import Any

from rlgrade.checks.judges import frequencies
from rlgrade.checks.loops import Episode
from rlgrade.checks.model import Case, Check, Wrong, case

from ..drivers import agents as drivers
from . import training


def choice(row: list[float], epsilon: float, chances: list[float]) -> Case:
    return case(row=row, epsilon=epsilon, draws=2000, expected=chances)


def loop(*episodes: Episode, first_seed: int) -> Case:
    return training.with_zeros(episodes=episodes, first_seed=first_seed, expected="audit")


def judge_train(result: Any, case: Case) -> None:
    training.judge_updates(result, case)
    training.judge_flags(result, case)
    training.judge_actions(result, case)
    training.judge_returns(result, case)
    try:
        training.judge_seeds(result, case)
    except Wrong as wrong:
        if wrong.symptom != "others too":  # a new seed for each episode does no harm
            raise


ACT = Check(
    "act",
    "`act` is still ε-greedy, with random ties",
    drivers.choices,
    frequencies("the actions"),
    "Sarsa(epsilon={epsilon}).act, in a state whose action values are {row}",
    [
        choice([-2.0, -1.0, -4.0, -3.0], 0.4, [0.1, 0.7, 0.1, 0.1]),
        choice([3.0, 1.0, 3.0, 0.0], 0.0, [0.5, 0.0, 0.5, 0.0]),
    ],
    weight=0.5,
    needs=["sarsa"],
)

TRAIN = Check(
    "train",
    "`train` still passes each step to `update` as it happened",
    drivers.train,
    judge_train,
    training.tell,
    [loop(training.SHORT, training.TIMED_OUT, training.LONGER, first_seed=7)],
    weight=0.5,
    needs=["sarsa"],
)
