"""Gradients against finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.checks.gradients import matches_differences, probe
from rlgrade.checks.model import Wrong, case


def judge(function, gradient, point):
    matches_differences("w", "loss")(probe(function, gradient, point), case(w=point))


def loss(w):
    return np.sum(np.sin(w) + 2 * w)


def slope(w):
    return np.cos(w) + 2


@given(
    st.sampled_from([(1,), (4,), (3, 2), (2, 1, 3)]),
    st.sampled_from([np.float32, np.float64]),
    st.integers(0, 10**6),
)
def test_a_right_gradient_passes_and_any_wrong_entry_is_found(shape, dtype, seed):
    rng = np.random.default_rng(seed)
    point, error = rng.uniform(-3, 3, shape), np.zeros(shape)
    judge(lambda w: loss(w.astype(dtype)), lambda w: slope(w.astype(dtype)), point)
    at = [int(rng.integers(size)) for size in shape]
    error[tuple(at)] = 0.03
    with pytest.raises(Wrong) as wrong:
        judge(loss, lambda w: slope(w) + error, point)
    assert f"w{at}" in str(wrong.value)


def test_code_that_edits_its_argument_does_not_move_the_point():
    def editing(w):
        result = slope(w)
        w += 1
        return result

    judge(loss, editing, [0.3, -1.0])


@pytest.mark.parametrize(
    ("function", "gradient", "complaint"),
    [
        (lambda w: 3.0, np.zeros_like, "does not change"),
        (loss, lambda w: slope(w).T, "shape"),
        (lambda w: np.nan, slope, "finite"),
        (np.sin, slope, "loss's values"),
    ],
)
def test_a_flat_or_malformed_function_earns_nothing(function, gradient, complaint):
    with pytest.raises(Wrong, match=complaint):
        judge(function, gradient, [[0.3, -1.0]])
