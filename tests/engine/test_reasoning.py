import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.checks import reasoning
from rlgrade.checks.model import Wrong, case


def reach(target):
    """From 1, by adding one or doubling, never past 49."""

    def advance(number, move):
        return min(number + 1 if move == "add" else 2 * number, 49)

    return reasoning.Puzzle(1, ["add", "double"], advance, target.__eq__, f"reach {target}")


plan_judge = reasoning.shortest_plan(reach)
set_judge = reasoning.every_outcome("the values")
option_judge = reasoning.better_option()


@pytest.mark.parametrize("plan", [["add", "add", "double"], ["double", "add", "double"]])
def test_any_shortest_plan_is_accepted(plan):
    plan_judge(plan, case(target=6))


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ([], "do not reach 6"),
        (["double"] * 3, "do not reach 6"),
        (["add"] * 5, "fewer would do"),
        (["add", "triple"], "one of"),
        ([["add"]], "one of"),
        ("add", "a sequence"),
        (["add"] * 101, "at most 100"),
    ],
)
def test_other_plans_are_told_why_not(plan, complaint):
    with pytest.raises(Wrong, match=complaint):
        plan_judge(plan, case(target=6))


@given(st.integers(1, 48))
def test_the_search_agrees_with_binary_notation(target):
    assert reach(target).fewest_moves() == target.bit_length() + target.bit_count() - 2


def test_a_puzzle_without_a_solution_is_the_authors_fault():
    with pytest.raises(ValueError, match="no moves that reach 50"):
        reach(50).fewest_moves()


@given(st.permutations([0, 0.0, 0.3, 0.1 + 0.2, -2]))
def test_order_repeats_and_rounding_do_not_matter(answer):
    set_judge(answer, case(expected=[-2, 0, 0.3]))


@pytest.mark.parametrize(
    ("answer", "complaint", "symptom"),
    [
        ([], "something else", []),
        ([1, 1], "something else", [1]),
        ([3, 1, 2], "3 cannot", [1, 2, 3]),
    ],
)
def test_a_missing_or_impossible_outcome_fails(answer, complaint, symptom):
    with pytest.raises(Wrong, match=complaint) as caught:
        set_judge(answer, case(expected=[1, 2]))
    assert list(caught.value.symptom) == symptom


@pytest.mark.parametrize(
    ("left", "right", "truth"), [(2, 1, "left"), (-2, -1, "right"), (0.3, 0.1 + 0.2, "equal")]
)
def test_only_the_answer_that_the_values_bear_out_passes(left, right, truth):
    question = case(expected={"left": left, "right": right})
    option_judge(truth, question)
    for answer in [*{"left", "right", "equal"} - {truth}, "Left", None, ["left"]]:
        with pytest.raises(Wrong):
            option_judge(answer, question)
