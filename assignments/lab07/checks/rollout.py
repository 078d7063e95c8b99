"""`rollout`, in a scripted environment.

theta is a large gain on each axis, so that an action is near gain x state, and shows which state it
was drawn for.
"""

from typing import Any

import numpy as np

from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case, Check, Judge, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_list, show

from ..drivers import loops as drivers

TERMINATED, TRUNCATED = [True, False], [False, True]
STATES = [[0.9, -0.5], [0.6, -0.2], [0.3, 0.7], [-0.4, 0.1]]
FARTHEST = 8  # that noise can carry an action from its mean, but for once in 10^15


def parts(result: Any) -> list[Any]:
    return as_list(as_fields(result, "episode")[0], "what rollout returns", 3)


def judge_record(result: Any, case: Case) -> None:
    steps = len(case.inputs["rewards"])
    recorded = parts(result)
    lengths = [len(as_list(part, "each part of the episode")) for part in recorded]
    if lengths != [steps] * 3:
        raise Wrong(
            f"expected {steps} each of states, actions and rewards, got {lengths}", [str(lengths)]
        )
    require_close(recorded[0], case.inputs["states"][:-1], "the states")
    require_close(recorded[2], case.inputs["rewards"], "the rewards")


def judge_actions(result: Any, case: Case) -> None:
    means = case.inputs["gain"] * np.array(case.inputs["states"][:-1])
    taken = as_array(as_fields(result, "taken")[0], means.shape, "the actions given to env.step")
    if abs(taken).max() <= 0.025001:
        raise Wrong(f"env.step was given {show(taken)}, which are clipped", "clipped for the world")
    for t in np.flatnonzero(abs(taken - means).max(axis=1) > FARTHEST):
        stale = t and abs(taken[t] - means[0]).max() <= FARTHEST
        raise Wrong(
            f"step {t} should take an action near {show(means[t])}, the mean for its state, "
            f"but took {show(taken[t])}",
            "first state" if stale else None,
        )
    noise = taken - means
    if (abs(noise) < 1e-3).all():
        raise Wrong("every action is exactly the policy's mean", "no noise")
    if len(noise) > 2 and (abs(noise - noise[0]) < 1e-3).all():
        raise Wrong("every action has the same noise", "same noise")
    if as_fields(result, "next")[0] == taken.tolist():
        raise Wrong(
            "a second rollout, with the same rng and no seed, took the very same actions. Each "
            "episode needs new noise",
            "same episode",
        )
    kept = as_array(parts(result)[1], means.shape, "the actions")
    if not near(kept, taken).all():
        kind = "clipped" if abs(kept).max() <= 0.025001 else "others"
        again = kind == "others" and abs(kept - means).max() <= FARTHEST
        raise Wrong(
            f"env.step was given {show(taken)}, but the episode records {show(kept)}",
            "drawn again" if again else kind if kind == "clipped" else None,
        )


def judge_reset(result: Any, case: Case) -> None:
    seeds, wanted = as_fields(result, "seeds")[0], case.inputs["first_seed"]
    if seeds != [wanted]:
        raise Wrong(
            f"expected one reset, with seed={wanted}, got resets with the seeds {show(seeds)}",
            [seed is None for seed in as_list(seeds, "the seeds")],
        )
    as_array(as_fields(result, "taken")[0], (len(case.inputs["rewards"]), 2), "the actions taken")


def script(steps: int, flags: list[bool], first_seed: int | None = None) -> Case:
    states, rewards = (STATES * steps)[: steps + 1], ([-1.5, 0.0, 2.0] * steps)[:steps]
    return case(gain=100, states=states, rewards=rewards, flags=flags, first_seed=first_seed)


def tell(gain: float, states: Any, rewards: Any, flags: Any, first_seed: int | None) -> str:
    return (
        f"rollout(env, theta={[[gain, 0], [0, gain], [0, 0]]}, rng, seed={first_seed}), where env "
        f"shows the states {show(states)},\npays {show(rewards)}, and ends at step {len(rewards)} "
        f"with terminated={flags[0]}, truncated={flags[1]}"
    )


def playing(id: str, title: str, judge: Judge, cases: list[Case], weight: float) -> Check:
    return Check(id, title, drivers.rollout, judge, tell, cases, weight, ["policy_mean"])


ROLLOUT = Question(
    "rollout",
    "Play one episode",
    7,
    [
        playing(
            "record",
            "Every step's state and reward is recorded, until the episode ends",
            judge_record,
            [
                script(1, TRUNCATED),
                script(3, TRUNCATED),
                script(2, TERMINATED),
                script(260, TRUNCATED),
            ],
            4,
        ),
        playing(
            "actions",
            "Each action is drawn for the current state, and is taken and recorded as drawn",
            judge_actions,
            [script(1, [True, True]), script(3, [True, True]), script(3, [True, True], 5)],
            3,
        ),
        playing(
            "seed",
            "The one reset gets the seed",
            judge_reset,
            [script(2, [True, True], seed) for seed in (7, 0, None)],
            1,
        ),
    ],
)
