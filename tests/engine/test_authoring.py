import pytest

from rlgrade.authoring.mistakes import Mistake
from rlgrade.authoring.skeleton import skeleton
from rlgrade.errors import UserError
from rlgrade.staff.audit.luck import upper_limit
from rlgrade.staff.audit.mutation import mutants

MARKED = '''def half(x):
    """Given."""
    y = x + 0
    # BEGIN SOLUTION halving: Return half
    #   of y.
    # The secret is to divide.
    return max(y, 0) / 2
    # END SOLUTION
'''


def test_a_solution_becomes_its_instruction_and_a_stub():
    assert skeleton(MARKED).endswith(
        "x + 0\n    # TODO (halving): Return half of y.\n    raise NotImplementedError\n"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("    # END SOLUTION\n", ""), ("BEGIN", "begin"), (" halving:", ""), ("  # END", "# END")],
)
def test_a_damaged_marker_is_refused_rather_than_leaking_the_solution(old, new):
    with pytest.raises(UserError, match="marker"):
        skeleton(MARKED.replace(old, new) + MARKED)


@pytest.mark.parametrize("old", ["absent", "y"])
def test_a_mistake_must_edit_exactly_one_place(old):
    with pytest.raises(UserError, match="must stand once"):
        Mistake("m", "halving", "", {old: "z"}).apply(MARKED)


def test_mutants_change_only_the_solution_and_each_in_one_way():
    made = mutants(MARKED)
    assert all("y = x + 0" in mutant.source and mutant.question == "halving" for mutant in made)
    lines = {mutant.source.split("\n")[6].strip() for mutant in made}
    assert len(lines) == len(made) == len({mutant.name for mutant in made})
    assert lines >= {
        "return max(y, 0) * 2",
        "return max(y, 0) / 3",
        "return max(0, y) / 2",
        "return min(y, 0) / 2",
        "return max(y, 0)",
    }


def test_the_confidence_limit_agrees_with_its_closed_form_and_with_tables():
    assert upper_limit(0, 1000) == pytest.approx(1 - 0.05 ** (1 / 1000))
    assert upper_limit(1, 10) == pytest.approx(0.3942, abs=1e-4)
