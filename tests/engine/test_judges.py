import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.checks.data import plain
from rlgrade.checks.judges import FALSE_ALARM, close, frequencies, implausible
from rlgrade.checks.model import Wrong, case
from rlgrade.checks.reading import as_array, as_indices


@pytest.mark.parametrize(
    "value", [[1, 2.5], (1, 2.5), np.array([1, 2.5], np.float32), [np.int8(1), np.longdouble(2.5)]]
)
def test_sequences_and_scalars_of_any_kind_are_the_same_data(value):
    assert plain(value) == [1, 2.5]
    close("x")(plain(value), case(expected=[1, 2.5]))


def test_a_list_that_holds_itself_is_cut_short():
    loop = []
    loop.append(loop)
    assert "<list object>" in str(plain(loop))


def test_a_table_is_faulted_at_its_first_wrong_entry():
    with pytest.raises(Wrong, match=r"expected Q\[1, 0\] = 3, got 3.1$"):
        close("Q")([[1, 2], [3.1, 9]], case(expected=[[1, 2], [3, 4]]))


@pytest.mark.parametrize(
    "value", [None, "12", ["1", "2"], [1], [1, [2]], [1, math.nan], [1, 10**400]]
)
def test_readers_refuse_what_is_not_numbers_of_the_right_shape(value):
    with pytest.raises(Wrong):
        as_array(value, (2,), "x")


@pytest.mark.parametrize("value", [-1, 3, 0.5])
def test_an_index_must_be_whole_and_in_range(value):
    with pytest.raises(Wrong, match="from 0 to 2"):
        as_indices([0, value], (None,), 3, "an action")


@given(st.integers(1, 1000), st.floats(0.001, 0.999))
def test_a_frequency_test_keeps_to_its_stated_false_alarm_rate(draws, chance):
    refused = np.flatnonzero(implausible(np.arange(draws + 1), draws, np.array(chance))).tolist()
    exact = sum(math.comb(draws, k) * chance**k * (1 - chance) ** (draws - k) for k in refused)
    assert exact <= 2 * FALSE_ALARM


@pytest.mark.parametrize("counts", [[999, 1000, 1], [1200, 800, 0], [500, 500, 0]])
def test_a_frequency_test_sees_an_impossible_draw_a_bias_and_missing_draws(counts):
    fair = case(draws=2000, expected=[0.5, 0.5, 0])
    frequencies("actions")([1030, 970, 0], fair)
    with pytest.raises(Wrong):
        frequencies("actions")(counts, fair)
