import math

import numpy as np
import pytest
from pytest import approx

from rlgrade.experiments import Measure
from rlgrade.experiments.estimates import estimate, student_t, with_interval
from rlgrade.experiments.ranges import likely_range

MEAN, MEDIAN, SHARE = (Measure("x", "x", 1, kind) for kind in ("mean", "median", "share"))


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 5, 6, 9, 29, 300])
def test_students_t_leaves_five_percent_outside(degrees):
    t = np.linspace(0, student_t(degrees), 10_001)
    scale = math.exp(math.lgamma((degrees + 1) / 2) - math.lgamma(degrees / 2))
    density = scale / math.sqrt(degrees * math.pi) * (1 + t**2 / degrees) ** -((degrees + 1) / 2)
    assert 2 * np.trapezoid(density, t) == approx(0.95, abs=2e-4)


@pytest.mark.parametrize(
    ("measure", "runs", "truth"), [(MEAN, 3, 0), (MEDIAN, 10, 0), (MEDIAN, 40, 0), (SHARE, 30, 0.5)]
)
def test_intervals_cover_the_truth(measure, runs, truth):
    samples = np.random.default_rng(0).normal(size=(1_500, runs))
    found = [estimate(measure, row > 0 if measure is SHARE else row) for row in samples]
    assert 0.93 < np.mean([low <= truth <= high for _, low, high in found]) < 0.99


@pytest.mark.parametrize(
    ("measure", "samples", "text"),
    [
        (MEAN, [-1, -2, -3], "−2.0 ± 2.5"),
        (MEAN, [4, math.nan], "4.0"),
        (MEAN, [math.nan], "none"),
        (MEAN, [-math.inf, 1], "−inf"),
        (MEAN, [-0.01, -0.01], "0.0"),
        (MEDIAN, [1, 2, 3000], "2.0 (1.0 to 3,000.0)"),
        (SHARE, [False] * 10, "0% (0% to 28%)"),
    ],
)
def test_how_a_cell_reads(measure, samples, text):
    assert with_interval(measure, *estimate(measure, samples)) == text


def test_the_likely_range_is_that_of_a_whole_table():
    survey = np.random.default_rng(0).normal(size=5_000)
    assert likely_range(MEAN, survey, 4) == approx((0, -2.576 / 2, 2.576 / 2), abs=0.08)


@pytest.mark.parametrize(("surveyed", "runs"), [(5, 3), (10, 3), (30, 30)])
def test_the_likely_range_holds_new_tables_even_if_the_survey_is_small(surveyed, runs):
    rng = np.random.default_rng(0)
    tables = rng.normal(50, runs**-0.5, 1_000)  # far from zero, which counts as a limit
    ranges = [likely_range(MEAN, rng.normal(50, 1, surveyed), runs) for _ in range(25)]
    assert np.mean([(low < tables) & (tables < high) for _, low, high in ranges]) > 0.95


def test_the_likely_range_stays_within_what_can_happen():
    assert likely_range(SHARE, [0, 0, 1, 1, 1], 3) == (0.6, 0, 1)
    assert 0 < likely_range(MEAN, [1, 2, 30, 4], 3)[1] < 1
    assert likely_range(MEAN, [-1, -2, -30, 4], 3, optimum=5)[2] == 5
