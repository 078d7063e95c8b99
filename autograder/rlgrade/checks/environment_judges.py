"""Judges what the probes in `environment` found, against the environment's true model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade.checks.environment import CONFORMS
from rlgrade.checks.judges import implausible
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_array, as_fields, as_list, show

SHOWN = 14  # states that a message lists


def conforms(result: Any, case: Case) -> None:
    """For `conformance`, which raises Wrong itself with Gymnasium's complaint."""
    if result != CONFORMS:
        raise Wrong(f"check_env did not finish: {show(result)}")


def repeatable(result: Any, case: Case) -> None:
    """For `replays`: the seed fixes all that follows, and nothing else does."""
    first, other, again, fresh = (
        as_list(run, "the episodes", case.inputs["episodes"])
        for run in as_fields(result, "first", "other", "again", "fresh")
    )
    for run, where in ((again, "the same environment"), (fresh, "a new environment")):
        for number, (one, two) in enumerate(zip(first, run, strict=True), 1):
            if one != two:
                raise Wrong(
                    f"the same seed, given again to {where}, should repeat all that follows. "
                    f"But episode {number} {_first_difference(one, two)}",
                    "does not repeat",
                )
    if len(first) > 2 and all(episode == first[1] for episode in first[2:]):
        raise Wrong("every episode that is reset without a seed is the same", "always the same")
    if first == other:
        raise Wrong("two different seeds gave exactly the same episodes", "any seed is the same")


def _first_difference(one: Any, two: Any) -> str:
    (start, steps), (restart, resteps) = (as_fields(run, "start", "steps") for run in (one, two))
    if start != restart:
        return f"began at {show(start)} the first time, and at {show(restart)} the second"
    pairs = zip(as_list(steps, "the steps"), as_list(resteps, "the steps"), strict=False)
    for number, (before, after) in enumerate(pairs, 1):
        if before != after:
            return f"gave {show(before)} at step {number}, and {show(after)} the second time"
    return "had another length the second time"


def unaliased(result: Any, case: Case) -> None:
    """For `aliasing`: the world never changes an action or observation that the caller holds."""
    observations, actions = as_fields(result, "observations", "actions")
    for pairs, what, symptom in (
        (actions, "an action that was passed to `step`", "action edited"),
        (observations, "an observation that had been returned", "observation edited"),
    ):
        for pair in as_list(pairs, what):
            before, after = as_list(pair, what, 2)
            if before != after:
                raise Wrong(f"{what} was {show(before)}, and later became {show(after)}", symptom)
    if not observations or all(pair == observations[0] for pair in observations):
        raise Wrong("the observation never changed")


def require_states(
    result: Any, chances: Any, draws: int, what: str, name: Callable[[int], str] = "state {}".format
) -> None:
    """`result` counts at least that many draws, and `chances` has each state's chance.

    Draw enough for every possible state to come up: the states that did are part of the symptom.
    """
    want = np.asarray(chances, float)
    states, times = as_array(result, (None, 2), f"the counts of {what}").T
    if outside := [state for state in states if state not in range(len(want))]:
        raise Wrong(
            f"{what} should be a state from 0 to {len(want) - 1}, but was {outside[0]:g}",
            "no such state",
        )
    if times.sum() < draws or times.min() < 0:
        raise Wrong(f"expected {draws:,} draws of {what}, got {times.sum():g}")
    draws = round(times.sum())
    counts = np.bincount(states.astype(int), times, len(want))
    off = implausible(counts, draws, want)
    if off.any():
        shares = counts / draws
        listed = [s for s in np.argsort(-np.maximum(want, shares)).tolist() if want[s] or counts[s]]
        lines = [f"{what}, in {draws:,} draws:"]
        for state in listed[:SHOWN]:
            lines.append(f"  {name(state)}: expected {want[state]:.1%}, got {shares[state]:.1%}")
            if off[state]:
                lines[-1] += "  <- not by chance"
        if len(listed) > SHOWN:
            lines.append("  ...")
        seen = np.flatnonzero(counts)
        raise Wrong(
            "\n".join(lines),
            symptom=[str(seen.tolist()), shares[seen]],
            # Over four standard errors of the gap between two samples.
            slack=6 * (abs(shares * (1 - shares)).max() / draws) ** 0.5,
        )
