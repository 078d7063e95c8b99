"""Continuous policies against a known optimum, on a regulator whose returns have a closed form."""

import numpy as np
import pytest

from rlgrade.checks import continuous
from rlgrade.checks.model import Wrong

REGULATOR = continuous.Task(
    starts=lambda count, rng: rng.standard_normal((count, 1)),
    move=lambda states, actions, rng: states + actions,
    reward=lambda states: -(states[..., 0] ** 2),
    horizon=5,
)


def policy(gain, bias=0.0, spread=1.0):
    return continuous.linear_gaussian([[gain], [bias]], 1, 1, spread)


@pytest.mark.parametrize(("gain", "spread"), [(0, 1), (-0.5, 0.3), (-1, 2), (-1.5, 0)])
def test_the_mean_return_agrees_with_the_closed_form(gain, spread):
    variance, exact = 1.0, 0.0
    for _ in range(5):
        variance = (1 + gain) ** 2 * variance + spread**2
        exact -= variance
    got = continuous.mean_return(REGULATOR, policy(gain, spread=spread), 50_000)
    assert got == pytest.approx(exact, rel=0.03)


def test_chosen_starts_the_bias_and_the_discount():
    paths = continuous.simulate(REGULATOR, policy(0, bias=1, spread=0), np.array([[0.0], [-5.0]]))
    assert paths[:, 0, 0].tolist() == [0, 1, 2, 3, 4, 5]
    assert continuous.returns(REGULATOR, paths, 0.5).tolist() == [-8.8125, -21.625]


def test_one_policy_always_gets_one_score():
    assert len({continuous.mean_return(REGULATOR, policy(-0.4)) for _ in range(2)}) == 1


def test_only_a_policy_near_the_optimum_passes():
    known = {"untrained": -20, "optimum": -5, "share": 0.8}
    continuous.require_near_optimum(REGULATOR, policy(-0.8), **known)
    for gain in (0, -0.1, 1):
        with pytest.raises(Wrong, match=r"at least -8\.0"):
            continuous.require_near_optimum(REGULATOR, policy(gain), **known)


@pytest.mark.parametrize("weights", [None, [1, 2], [[float("nan")], [0]], [["a"], [0]]])
def test_malformed_weights_are_refused(weights):
    with pytest.raises(Wrong, match="weights"):
        continuous.linear_gaussian(weights, 1, 1)
