"""Each off-policy estimator's bias and spread, over many logs."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results

# One row for each of two kinds of visitor, who are equally common, and a column for each arm.
CHANCES = np.array([[0.5, 0.6, 0.8], [0.7, 0.4, 0.5]])
OLD_POLICY = np.array([[0.8, 0.15, 0.05], [0.05, 0.8, 0.15]])
NEW_POLICY = np.array([[0.1, 0.1, 0.8], [0.8, 0.1, 0.1]])
TRUTH = 0.7  # the new policy earns 0.75 from the first kind, and 0.65 from the second


def trial(
    lab: ModuleType, seed: int, rows: int, estimator: str, model: np.ndarray | None = None
) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    kinds = rng.integers(2, size=rows)
    actions = rng.multinomial(1, OLD_POLICY[kinds]).argmax(axis=1)
    rewards = rng.binomial(1, CHANCES[kinds, actions]).astype(float)
    log = [actions, rewards, OLD_POLICY[kinds, actions], NEW_POLICY[kinds]]
    if model is not None:
        log.append(model[kinds])
    error = float(getattr(lab, estimator)(*log)) - TRUTH
    return {"error": error, "distance": abs(error)}


def spreads(figure: Any, results: Results) -> None:
    axes = figure.subplots()
    axes.boxplot([TRUTH + runs["error"] for runs in results.values()], showmeans=True, sym=".")
    axes.set_xticks(range(1, len(results) + 1), list(results))
    axes.axhline(TRUTH, color="black", linestyle="--", linewidth=1, label="the true value")
    axes.set(title="Estimates from many logs", ylabel="estimate")
    axes.legend()


PART = Part(
    "6",
    "Judging a policy from a log",
    about="Logs of 50 rows, with three arms that pay 0 or 1. The new policy is worth 0.7, and "
    "prefers an arm that the old one took 5% of the time. The good model is 0.1 too low for "
    "every arm, and the bad one predicts 2 for every arm.",
    trial=trial,
    variants={
        "IPS": {"estimator": "ips"},
        "self-normalised": {"estimator": "snips"},
        "DR, good model": {"estimator": "doubly_robust", "model": CHANCES - 0.1},
        "DR, bad model": {"estimator": "doubly_robust", "model": np.full((2, 3), 2.0)},
    },
    settings={"rows": 50},
    runs=1000,
    survey=1000,
    measures=[Measure("error", "bias (mean error)", 3), Measure("distance", "mean |error|", 3)],
    plots=[Plot("spread", "A box holds half of the logs. A triangle marks the mean.", spreads)],
)
