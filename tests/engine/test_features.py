import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.checks import features
from rlgrade.checks.model import Wrong

name = "probe {}".format


def layout(*rows):
    return [dict.fromkeys(row, 1.0) for row in rows]


def walk(shifts, width=8, steps=64):
    """Cells of this width along a line, one grid for each shift."""
    rows = [
        [1000 * grid + (at + shift) // width for grid, shift in enumerate(shifts)]
        for at in range(steps + 1)
    ]
    return layout(*rows)


@given(st.lists(st.sampled_from([0, 0, 1, -2.5]), min_size=1, max_size=40))
def test_a_vector_survives_the_trip(values):
    vector = features.as_vector(features.sparse(np.array(values), "x"), len(values), "x")
    assert [vector.get(i, 0) for i in range(len(values))] == values
    assert 0 not in vector.values()


@pytest.mark.parametrize("vector", [None, 3, "text", np.zeros((2, 3)), {0: 1}])
def test_only_a_flat_array_of_numbers_is_a_vector(vector):
    with pytest.raises(Wrong, match="flat array"):
        features.sparse(vector, "x")


def test_a_list_of_indices_is_told_from_a_vector():
    with pytest.raises(Wrong, match="should have 64 entries, but has 2"):
        features.as_vector(features.sparse([5, 40], "x"), 64, "x")


def test_a_dense_vector_makes_a_small_reply_and_still_fails():
    sent = features.sparse(np.ones(100_000), "x")
    assert len(sent[1]) == features.MOST_ACTIVE
    with pytest.raises(Wrong, match="100 or more"):
        features.require_active([[features.as_vector(sent, 100_000, "x")]], 8, name)


def test_a_collision_in_one_layout_is_forgiven_but_not_in_all():
    sound, collided = layout([0, 1], [2, 3]), layout([0, 1], [2])
    features.require_active([collided, sound], 2, name)
    with pytest.raises(Wrong, match="probe 1 to have 2 of its features active, but it has 1"):
        features.require_active([collided, collided], 2, name)


def test_features_must_be_ones():
    with pytest.raises(Wrong, match="holds 0.5"):
        features.require_active([[{0: 0.5, 1: 0.5}]], 2, name)


def test_only_what_is_shared_in_every_layout_counts():
    layouts = [layout([0, 1], [0, 1], [1, 5]), layout([3, 4], [4, 9], [7, 8])]
    assert features.sharing(layouts[:1]) == [(0, 1), (0, 2), (1, 2)]
    assert features.sharing(layouts) == [(0, 1)]
    assert features.shared(layouts, 0, 1) == 1


def test_a_vector_that_changes_is_pointed_out():
    features.require_repeatable(layout([0], [1]), layout([0], [1]), name)
    with pytest.raises(Wrong, match="probe 1 changed"):
        features.require_repeatable(layout([0], [1]), layout([0], [2]), name)


@given(st.lists(st.integers(0, 30), min_size=1, max_size=6), st.sampled_from([4, 8, 16]))
def test_the_width_is_found_whatever_the_shifts(shifts, width):
    assert features.field_width(walk(shifts, width), len(shifts)) == width


@pytest.mark.parametrize(
    ("shifts", "steps"), [([0, 2, 4, 6], 2), ([0, 0, 0, 0], 8), ([0, 8, 16, 24], 8), ([0, 1], 7)]
)
def test_the_blind_spot_shows_how_evenly_borders_are_spread(shifts, steps):
    assert features.blind_spot(walk(shifts)) == steps


def test_one_long_stretch_is_forgiven():
    even = walk([0, 2, 4, 6])
    assert features.blind_spot(even[:30] + [even[30]] * 9 + even[30:]) == 2


def test_features_that_never_change_are_infinitely_wide():
    still = layout(*[[0, 1]] * 10)
    assert features.field_width(still, 2) == features.blind_spot(still) == np.inf
