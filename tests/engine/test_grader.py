import pytest

from rlgrade.grading import cases
from rlgrade.grading.grader import grade
from rlgrade.results import Outcome, Report
from rlgrade.submission import Submission
from support import failures, graded, inserted, named, reference

SOURCE = reference("lab03")


def test_a_fault_in_a_judge_is_the_graders_and_not_the_students(monkeypatch):
    monkeypatch.setattr(cases, "compare", lambda result, case: 1 / 0)
    report = grade(
        "lab03", Submission.from_text("lab03", SOURCE), confined=False, questions=["sarsa"]
    )
    assert report.grader_failed
    assert report.questions[0].outcome is Outcome.GRADER_ERROR


def test_even_unseeded_generators_give_the_same_report_every_time():
    draws = "np.random.default_rng().random() + random.Random().random() + np.random.rand()"
    source, _ = inserted(
        SOURCE, "Agent.step_size", f"return {draws} + random.random() + hash('x') % 9"
    )
    first, again = (failures(graded("lab03", source, questions=["step_size"])) for _ in range(2))
    assert first == again
    assert "got" in first["step_size"]  # so the draws are in the text that was compared


def test_an_unknown_mistake_shows_a_case_and_claims_no_cause():
    source, _ = inserted(SOURCE, "Sarsa.next_value", "return 12.34")
    report = graded("lab03", source, questions=["sarsa"])
    assert "12.34" in failures(report)["sarsa"]
    assert named(report) == set()


def test_a_check_earns_nothing_until_its_hidden_cases_have_passed():
    steps = []
    report = graded("lab03", SOURCE, questions=["sarsa", "evaluate"], progress=steps.append)
    assert [step.score for step in steps] == [0, 0, 5, 9]
    assert Report.from_data(report.to_data()) == report


@pytest.mark.parametrize(
    "code", ["pass", "next_action = 0", pytest.param("while True: pass", marks=pytest.mark.slow)]
)
def test_a_second_core_changes_no_result(code):
    source, _ = inserted(SOURCE, "Sarsa.next_value", code)
    options = {"questions": ["sarsa", "cliff"], "hidden": False}
    one, two = (graded("lab03", source, two_cores=both, **options) for both in (False, True))
    assert (one.score, failures(one)) == (two.score, failures(two))
