"""The surveys behind the handouts, against other implementations and against new runs."""

import numpy as np
import pytest
from pytest import approx

from rlgrade import course
from rlgrade.authoring.expected import survey
from rlgrade.authoring.skeleton import reference
from rlgrade.experiments.estimates import counted, standard_error
from rlgrade.experiments.model import parts_of
from rlgrade.experiments.running import run_parts
from rlgrade.submission import Submission

# Each row's typical figure from an independent implementation, after the number of its runs.
MEANS = [
    ("lab03", "3a", "online", 200, [-27.0, -20.8, -50.1, -25.0]),
    ("lab03", "3b", "online", 200, [-124.2, -121.4, -149.2, -157.2]),
    ("lab03", "4a", "final", 200, [-39.9, 7.6, 7.7, 2.1]),
    ("lab03", "4b", "success", 200, [0.716, 0.253, 0.39, 0.734]),
    ("lab03", "4b", "error", 200, [0.025, 0.367, 0.502, 0.011]),
    ("lab04", "1", "at_2k", 20, [-270, -320, -285, -181]),
    ("lab04", "1", "at_5k", 20, [-241, -61, 1.6, 3.6]),
    ("lab04", "1", "at_10k", 20, [-201, 7.4, 6.7, 6.9]),
    ("lab04", "1", "at_20k", 20, [-97, 7.8, 7.7, 7.7]),
    ("lab04", "1", "at_40k", 20, [7.3, 7.9, 7.8, 7.9]),
    ("lab04", "1", "updates", 20, [40, 440, 2040, 12.1]),
    ("lab04", "2", "at_20k", 40, [None, None, 0.23]),
]


def rows(lab, part, key):
    return [np.array(row[key], float) for row in survey(lab)[part].values()]


def assert_agrees(values, figure, runs, rounding=0.0):
    """Within three standard errors of the difference."""
    error = standard_error(values) * np.sqrt(1 + len(values) / runs)
    assert values.mean() == approx(figure, abs=3 * error + rounding + 1e-9)


@pytest.mark.parametrize(("lab", "part", "key", "runs", "figures"), MEANS)
def test_typical_means(lab, part, key, runs, figures):
    for values, figure in zip(rows(lab, part, key), figures, strict=True):
        if figure is not None:
            decimals = len(str(figure).partition(".")[2])
            assert_agrees(values, figure, runs, rounding=0.5 / 10**decimals)


def test_typical_routes_on_the_cliffs():
    shares = [(17, 0.77), (15, 1), (13, 1), (17, 0.91)]
    for steps, (usual, share) in zip(rows("lab03", "3a", "steps"), shares, strict=True):
        assert_agrees(steps == usual, share, 1000)
    assert_agrees(rows("lab03", "3a", "loops")[0], 0.16, 1000)
    medians = [-83.0, -79.8, -70.9, -70.6]
    for returns, median in zip(rows("lab03", "3b", "greedy"), medians, strict=True):
        assert_agrees(returns < median, 0.5, 200)


def test_typical_searches():
    ranges = [(40, 49), (31, 60), (7, 20), (2, 5)]
    for differences, (low, high) in zip(rows("lab04", "3", "differences"), ranges, strict=True):
        assert low <= differences.mean() <= high
    for key, sweeps, low, high in [
        ("rounds", 91, 460, 565),
        ("updates", 130_949, 64_000, 77_000),
        ("states", 1_439, 1_265, 1_365),
    ]:
        swept, rtdp = rows("lab04", "4", key)
        assert set(swept) == {sweeps} and low <= rtdp.mean() <= high


@pytest.mark.slow
@pytest.mark.parametrize("lab", course.names())
def test_the_reference_still_behaves_as_surveyed(lab):
    work = Submission.from_text(lab, reference(lab))
    for finished in run_parts(lab, work, parts_of(lab)):
        assert not finished.problems
        for variant, measures in survey(lab)[finished.part.id].items():
            for key, surveyed in measures.items():
                then, now = counted(surveyed), finished.results[variant][key].astype(float)
                now = now[np.isfinite(now)]
                if len(now):
                    slack = 5 * then.std() / np.sqrt(len(now))
                    assert now.mean() == approx(then.mean(), rel=1e-5, abs=slack), (variant, key)
