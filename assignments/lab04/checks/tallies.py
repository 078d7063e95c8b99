"""Judges random code exactly, whatever its order of draws, from a list of its legal results.

The driver runs the code `runs` times, and counts each result. `expected` holds [chance, result]
for all that are legal. The chances are None where correct programs may differ.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade.checks.judges import implausible, near
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_indices, as_list

SHOWN = 8  # the most results that the feedback lists

# Turns one result into a row of numbers, and the words that describe it.
Reader = Callable[[Any, Case], tuple[np.ndarray, str]]


def listing(lines: list[str], most: int = SHOWN) -> str:
    return "".join(f"\n  {line}" for line in lines[:most] + ["..."] * (len(lines) > most))


def judge_tally(read: Reader, result: Any, case: Case) -> None:
    runs = case.inputs["runs"]
    entries = [as_list(entry, "a tally", 2) for entry in as_list(result, "the tallies")[:runs]]
    counts = as_indices([count for _, count in entries], (None,), runs + 1, "a count")
    if counts.sum() != runs:
        raise Wrong(f"expected the results of {runs} runs, got {counts.sum()}")
    found = [read(entry, case) for entry, _ in entries]
    legal = [read(entry, case) for _, entry in case.expected]

    seen = np.zeros(len(legal))
    for (numbers, words), count in zip(found, counts, strict=True):
        same = [len(row) == len(numbers) and near(numbers, row).all() for row, _ in legal]
        if not any(same):
            raise Wrong(_complaint(words, [text for _, text in legal]), _distinct(found))
        seen[np.argmax(np.array(same))] += count

    chances = [chance for chance, _ in case.expected]
    if None not in chances and implausible(seen, runs, np.array(chances)).any():
        shares = seen / runs
        lines = [
            f"expected {chance:.0%}, got {share:.0%}: {text}"
            for chance, share, (_, text) in zip(chances, shares, legal, strict=True)
        ]
        message = f"each result is possible, but their shares of {runs} runs are not luck:"
        raise Wrong(message + listing(lines), shares, slack=3 / runs**0.5)


def _complaint(got: str, legal: list[str]) -> str:
    if len(legal) == 1:
        return f"expected {legal[0]}\ngot      {got}"
    return f"expected, depending on the draws, one of{listing(legal)}\ngot {got}"


def _distinct(found: list[tuple[np.ndarray, str]]) -> Any:
    """The set of results, which unlike their counts is the same for any stream of draws."""
    rows = {tuple(numbers.round(3)): numbers[:60] for numbers, _ in found}
    return [rows[key] for key in sorted(rows)] if len(rows) <= 2 * SHOWN else "many"
