"""The Gradescope view of any report."""

from hypothesis import given
from hypothesis import strategies as st

from rlgrade.results import CheckResult, Outcome, QuestionResult, Report, Verdict
from rlgrade.views.gradescope import results

verdicts = st.builds(Verdict, st.sampled_from(Outcome), st.text(), st.text(), st.text())


@st.composite
def checks(draw):
    public = draw(st.just(Verdict(Outcome.PASSED)) | verdicts)
    hidden = draw(verdicts) if public.passed else None
    return CheckResult("check", "A claim", draw(st.integers(1, 3)), public, hidden)


@st.composite
def reports(draw):
    some = st.lists(checks(), min_size=1, max_size=3)
    points = {"first": 60, "second": 40, "extra_third": 5}
    return Report("lab", [QuestionResult(id, "Title", p, draw(some)) for id, p in points.items()])


def visible(report):
    shown = results(report)
    return shown["output"], [test for test in shown["tests"] if test["visibility"] == "visible"]


@given(reports())
def test_nothing_visible_depends_on_a_hidden_case(report):
    public = Report("lab", [question.public_only() for question in report.questions])
    assert visible(report) == visible(public)
    summary, tests = visible(report)
    assert "not your grade" in summary
    assert {(test["score"], test["max_score"]) for test in tests} == {(0, 0)}


@given(reports())
def test_the_tests_add_up_to_the_score_without_the_optional_question(report):
    shown = results(report)
    assert round(sum(test["score"] for test in shown["tests"]), 2) == shown["score"] == report.score
    assert sum(test["max_score"] for test in shown["tests"]) == 100


def test_an_optional_question_that_is_not_started_shows_as_neither_passed_nor_failed():
    stub = CheckResult("check", "A claim", 1, Verdict(Outcome.NOT_STARTED))
    shown = results(Report("lab", [QuestionResult("extra_one", "Title", 5, [stub])]))
    assert shown["tests"] == [] and "not started: extra_one" in shown["output"]


@given(reports())
def test_only_what_passed_shows_as_passed(report):
    for test in results(report)["tests"]:  # without a status, 0 of 0 would show as passed
        assert (test["status"] == "passed") == (test["extra_data"]["outcome"] == Outcome.PASSED)
