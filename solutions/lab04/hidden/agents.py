"""Hidden scripts for `observe`."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from rlgrade.checks.model import Case, case

from . import legal
from .drawing import Maker, numbers, pick, several

N_STATES = 6


def random_step(rng: Generator, pair: Any, ending: float) -> list[Any]:
    return [*pair, numbers(rng), int(rng.integers(N_STATES)), bool(rng.random() < ending)]


def rates(rng: Generator) -> dict[str, float]:
    return {"alpha": pick(rng, 0.15, 0.3, 0.6), "gamma": pick(rng, 0.7, 0.85, 0.95)}


def plan(
    rng: Generator,
    agent: str,
    planning: tuple[int, ...],
    repeats: tuple[int, ...] = (1,),
    ending: float = 0.4,
    n_actions: int = 4,
    **settings: Any,
) -> Case | None:
    """Some pairs are each tried `repeats` times, in any order and with few distinct outcomes."""
    steps = []
    pairs = rng.choice(3 * n_actions, len(repeats), replace=False).tolist()
    for pair, times in zip(pairs, repeats, strict=True):
        outcomes = [random_step(rng, divmod(pair, n_actions), ending) for _ in range(3)]
        outcomes[1][3] = outcomes[0][3]  # two that share a next state
        steps += [pick(rng, *outcomes) for _ in range(times)]
    *earlier, step = (steps[at] for at in rng.permutation(len(steps)))
    inputs: dict[str, Any] = {
        "agent": agent,
        "Q": numbers(rng, N_STATES, n_actions),
        **rates(rng),
        **settings,
    }
    inputs.update(earlier=earlier, step=step, planning_steps=pick(rng, *planning))
    results = legal.planned(**inputs)
    if any(np.abs(np.subtract(a, b)).max() < 0.01 for (_, a), (_, b) in combinations(results, 2)):
        return None
    return case(**inputs, runs=350 if len(results) > 1 else 3, expected=results)


def counted(rng: Generator, agent: str, each: int) -> Case:
    steps = [random_step(rng, rng.integers(2, size=2).tolist(), 0.3) for _ in range(8)]
    n = pick(rng, 1, 3, 8, 20)
    counts = [(1 + each * n) * (at + 1) for at in range(8)]
    return case(
        agent=agent, Q=numbers(rng, N_STATES, 2), steps=steps, planning_steps=n, expected=counts
    )


def sweeping(
    rng: Generator,
    planning: tuple[int, ...],
    length: int,
    alphas: tuple[float, ...] = (1.0,),
    threshold: float = 1e-4,
    shape: str = "any",
    counting: bool = False,
) -> Case | None:
    """Grows a script step by step, keeping the steps on which all correct programs agree."""
    inputs: dict[str, Any] = {
        "agent": "PrioritizedSweeping",
        "Q": numbers(rng, N_STATES, 3),
        **rates(rng),
    }
    inputs.update(alpha=pick(rng, *alphas), planning_steps=pick(rng, *planning))
    steps: list[Any] = []
    for _ in range(10 * length):
        pair = int(rng.integers(N_STATES - 1)), int(rng.integers(3))
        step = random_step(rng, pair, 0.25)
        if shape == "apart":  # nothing is a predecessor
            step[3] = N_STATES - 1
        elif shape == "onward":  # no loops, so the queue drains
            step[3] = int(rng.integers(pair[0] + 1, N_STATES))
        # An error so near the threshold that rounding decides would show as a disagreement.
        high, low = (
            legal.swept(steps=[*steps, step], threshold=threshold * scale, **inputs)
            for scale in (1.01, 0.99)
        )
        if len(high[-1] | low[-1]) == 1:
            steps.append(step)
        if len(steps) == length:
            expected = [results.pop()[counting] for results in high]
            return case(**inputs, steps=steps, threshold=threshold, expected=expected)
    return None


def shared(question: str, agent: str, each: int = 1) -> dict[str, Maker]:
    return {
        f"{question}/direct": several(6, plan, agent=agent, planning=(0,), repeats=(2, 1)),
        f"{question}/updates": several(2, counted, agent=agent, each=each),
    }


def draws(agent: str) -> Maker:
    uniform = several(1, plan, agent=agent, planning=(1,), repeats=(5, 1, 1, 1))
    independent = several(1, plan, agent=agent, planning=(3,), repeats=(1, 1))
    return lambda rng: uniform(rng) + independent(rng)


PLUS: dict[str, Any] = {"agent": "DynaQPlus", "planning": (1,)}

HIDDEN = {
    **shared("dyna_q", "DynaQ"),
    "dyna_q/replay": several(5, plan, agent="DynaQ", planning=(1, 3, 7), ending=0),
    "dyna_q/model": several(8, plan, agent="DynaQ", planning=(1, 2), repeats=(4,)),
    "dyna_q/draws": draws("DynaQ"),
    **shared("expected_dyna", "ExpectedDyna"),
    "expected_dyna/backup": several(8, plan, agent="ExpectedDyna", planning=(1, 2, 5)),
    "expected_dyna/counts": several(8, plan, agent="ExpectedDyna", planning=(1, 2), repeats=(9,)),
    "expected_dyna/draws": draws("ExpectedDyna"),
    "prioritized_sweeping/update": several(
        3, sweeping, planning=(1, 4), length=6, alphas=(0.3, 0.6), shape="apart"
    ),
    "prioritized_sweeping/predecessors": several(
        4, sweeping, planning=(50,), length=10, shape="onward"
    ),
    "prioritized_sweeping/queue": several(8, sweeping, planning=(1, 2), length=12, alphas=(1, 0.6)),
    "prioritized_sweeping/threshold": several(
        5, sweeping, planning=(1, 3), length=12, threshold=2.5
    ),
    "prioritized_sweeping/updates": several(3, sweeping, planning=(2, 3), length=10, counting=True),
    **shared("extra_dyna_q_plus", "DynaQPlus"),
    "extra_dyna_q_plus/bonus": several(1, plan, **PLUS, repeats=(3, 2), n_actions=1, kappa=0.7),
    "extra_dyna_q_plus/untried": several(
        1, plan, **PLUS, repeats=(1, 2, 1), n_actions=2, kappa=1.3
    ),
    **shared("extra_sample_dyna", "SampleDyna", 3),
    "extra_sample_dyna/three": several(1, plan, agent="SampleDyna", planning=(2,), repeats=(1, 1)),
    "extra_sample_dyna/samples": several(1, plan, agent="SampleDyna", planning=(1,), repeats=(4,)),
}
