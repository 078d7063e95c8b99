"""What goes with a dropped question."""

import ast
import re

import pytest

from rlgrade import course
from rlgrade.authoring.skeleton import BLOCK, reference, skeleton
from rlgrade.experiments.model import parts_of
from rlgrade.grading.key import load_lab, whole_lab
from rlgrade.staff import course_setup
from rlgrade.staff.shipping import stubs, validation
from rlgrade.staff.shipping.documents import POINTS_ROW, documents
from rlgrade.submission import defined


@pytest.mark.parametrize("lab", course.names())
def test_any_one_question_can_be_dropped(follow, lab):
    validation.require_agreement(lab)
    given = skeleton(reference(lab))
    solved = [
        line for block in BLOCK.finditer(reference(lab)) for line in block["code"].split("\n")
    ]
    for question in whole_lab(lab).questions:
        script = follow(f'labs.{lab} = {{ drop = ["{question.id}"] }}').lab(lab).skeleton
        fitted = load_lab(lab)
        points = {q.id: q.points for q in fitted.questions}
        assert question.id not in points and fitted.max_score == 100
        assert all(set(check.needs) <= points.keys() for check in fitted.checks.values())
        assert set(re.findall(r"TODO \((\w+)\)", script)) <= points.keys()
        assert not [line for line in solved if line in script and line not in given]
        used = {node.id for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Name)}
        assert not used & (defined(given) - defined(script))
        handout = documents(fitted)["README.md"]
        assert {row["id"]: float(row["points"]) for row in POINTS_ROW.finditer(handout)} == points
        assert not re.search(rf"(?m)^#+ .*`{question.id}`", handout)
        for id in points:
            heading = rf"(?m)^#+ .*`{id}`"
            assert re.search(heading, handout) or not re.search(heading, original_handout(lab))


def original_handout(lab):
    return (course.public_folder(lab) / "README.md").read_text(encoding="utf-8")


def test_a_stub_that_other_code_calls_stays_ungraded_and_unsolved(follow, capsys):
    script = follow('labs.lab03.drop = ["step_size", "evaluate"]').lab("lab03").skeleton
    assert "def step_size" in script and script.count(stubs.NOT_GRADED) == 1
    assert "def evaluate" not in script
    course_setup.report_dropped_questions("lab03")
    said = capsys.readouterr().err
    assert "taxi is dropped too, because it needs step_size" in said
    assert "td_update keeps its points, but loses 1 of" in said


def test_experiments_that_need_dropped_code_go(follow):
    follow('labs.lab03.drop = ["double_q", "extra_maximization_bias", "written_2"]')
    course_setup.drop_experiments("lab03")
    parts = {part.id: part for part in parts_of("lab03", ["all"])}
    assert "further-5" not in parts and "further-4" in parts
    assert "SARSA" in parts["3a"].variants and "double Q" not in parts["3a"].variants
    texts = documents(load_lab("lab03"))
    assert "`--part further-5`:" not in texts["README.md"]
    assert "| double Q |" not in texts["README.md"]
    assert "## 2. " not in texts["answers.md"] and "## 3. " in texts["answers.md"]
