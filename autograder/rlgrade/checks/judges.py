"""The judges that most checks need. Each raises Wrong, and runs on the trusted side only."""

from typing import Any

import numpy as np

from rlgrade.checks.model import Judge, Wrong
from rlgrade.checks.reading import as_array, show

# Single-precision tables are correct too, and carry about seven digits.
TOLERANCE = 1e-5
# A count fails when its Chernoff bound is below this, so one cell of one frequency test fails
# correct code at most twice in 10^9.
FALSE_ALARM = 1e-9


def near(got: Any, expected: Any, tolerance: float = TOLERANCE) -> np.ndarray:
    """Which entries agree: absolutely up to size 1, and relatively beyond."""
    return np.abs(np.subtract(got, expected)) <= tolerance * np.maximum(1, np.abs(expected))


def require_close(result: Any, expected: Any, what: str, tolerance: float = TOLERANCE) -> None:
    """Raise Wrong at the first entry of `result` that is not near `expected`."""
    want = np.asarray(expected, dtype=float)
    got = as_array(result, want.shape, what)
    off = np.argwhere(~near(got, want, tolerance))
    if len(off):
        at = tuple(off[0]) if want.ndim > 1 or want.size > 8 else ()
        name = f"{what}{[int(i) for i in at]}" if at else what
        digits = 12 if show(want[at]) == show(got[at]) else 6
        raise Wrong(f"expected {name} = {show(want[at], digits)}, got {show(got[at], digits)}", got)


def close(what: str, tolerance: float = TOLERANCE) -> Judge:
    """The result is the expected number or array. `what` names it in the feedback."""
    return lambda result, case: require_close(result, case.expected, what, tolerance)


def implausible(counts: np.ndarray, draws: int, chances: np.ndarray) -> np.ndarray:
    """Which counts are too far from `draws * chances` to be luck."""
    share = counts / draws
    with np.errstate(divide="ignore", invalid="ignore"):
        divergence = sum(
            np.where(seen > 0, seen * np.log(seen / true), 0)
            for seen, true in ((share, chances), (1 - share, 1 - np.minimum(chances, 1)))
        )
    return np.asarray(draws * divergence > -np.log(FALSE_ALARM))


def require_frequencies(result: Any, chances: Any, draws: int, what: str) -> None:
    """Raise Wrong unless `result` counts `draws` independent draws with these chances."""
    want = np.asarray(chances, dtype=float)
    counts = as_array(result, want.shape, f"the counts of {what}")
    if counts.min() < 0 or counts.sum() != draws:
        raise Wrong(f"expected {draws} draws of {what}, got the counts {show(counts)}")
    if implausible(counts, draws, want).any():
        shares = counts / draws
        raise Wrong(
            f"expected {what} with frequencies {show(want.round(3))}, "
            f"got {show(shares.round(3))} in {draws:,} draws",
            symptom=shares,
            slack=3 / draws**0.5,  # over four standard errors of the gap between two samples
        )


def frequencies(what: str) -> Judge:
    """The result counts each outcome in `inputs["draws"]` draws; `expected` holds the chances."""
    return lambda result, case: require_frequencies(
        result, case.expected, case.inputs["draws"], what
    )
