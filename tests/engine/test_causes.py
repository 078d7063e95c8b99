"""Carrying forward, and the order in which feedback tells what went wrong."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.authoring.skeleton import skeleton
from rlgrade.causes import causes, settle
from rlgrade.grading import key
from rlgrade.grading.grader import grade, ungraded
from rlgrade.results import Outcome, Verdict
from rlgrade.submission import Submission
from rlgrade.views import gradescope, text
from support import edited, graded, inserted, mistaken, reference

SOURCE = reference("lab03")


def simulated(lab, bugs, outcome=Outcome.WRONG):
    """A report in which each bug, as (question, its checks, whether it spreads), fails checks."""
    report = ungraded(lab, "")
    spreading = {question for question, _, spreads in bugs if spreads}
    for question in report.questions:
        own = {number for id, numbers, _ in bugs if id == question.id for number in numbers}
        for number, check in enumerate(question.checks):
            fails = number in own or spreading.intersection(check.needs)
            check.public = Verdict(outcome if fails else Outcome.PASSED)
    settle(report)
    return report


@st.composite
def programs(draw):
    """A lab, and bugs that each show in some check that rests on no other question."""
    lab = draw(st.sampled_from(course.names()))
    questions = [q for q in ungraded(lab, "").required if q.has_code]
    bugs = []
    for question in draw(st.lists(st.sampled_from(questions), min_size=1, max_size=5)):
        alone = [n for n, check in enumerate(question.checks) if not check.needs]
        numbers = draw(st.sets(st.sampled_from(range(len(question.checks)))))
        shown = {draw(st.sampled_from(alone))} if alone else set(range(len(question.checks)))
        bugs.append((question.id, numbers | shown, draw(st.booleans())))
    return lab, bugs


@settings(max_examples=300)
@given(programs())
def test_fixing_a_bug_never_lowers_a_score(program):
    lab, bugs = program
    assert simulated(lab, bugs[1:]).score >= simulated(lab, bugs).score - 0.03  # for rounding


@settings(max_examples=300)
@given(programs())
def test_nonsense_never_beats_the_stub_and_the_costs_add_up(program):
    lab, bugs = program
    whole = [(question, set(range(20)), True) for question, _, _ in bugs]
    nonsense = simulated(lab, whole)
    assert nonsense.score <= simulated(lab, whole, Outcome.NOT_STARTED).score
    assert sum(cause.cost for cause in causes(nonsense)) == pytest.approx(
        100 - nonsense.score, abs=0.1
    )


@pytest.mark.parametrize("lab", course.names())
def test_a_blank_file_gets_nothing(lab):
    assert graded(lab, skeleton(reference(lab)), hidden=False).score == 0


@pytest.fixture(scope="module")
def slip():
    return graded("lab03", mistaken("lab03", "error_adds_estimate"), hidden=False)


def test_a_slip_costs_at_most_double_and_its_followers_still_fail(slip):
    assert (slip.score, slip.carried) == (84, 16)
    (cause,) = causes(slip)
    assert (cause.question.id, cause.cost) == ("td_update", 16)
    assert {question.id for question, _ in cause.following} >= {"sarsa", "cliff"}


def test_every_view_opens_with_the_cause_and_tells_it_once(slip):
    (cause,) = causes(slip)
    results = gradescope.results(slip)
    assert results["output"].startswith(f"1. {text.cause_line(cause)}")
    assert text.report_feedback(slip).splitlines()[2] == f"1. {text.cause_line(cause)}"
    assert text.report_feedback(slip).count("Likely cause") == 1
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 84
    assert results["tests"][-1]["score"] == 16


def test_a_course_can_turn_carrying_forward_off(slip):
    strict = type(slip).from_data(slip.to_data() | {"carry_forward": False})
    settle(strict)
    assert strict.score == 68


WRONG = "target = reward if terminated else 2 * reward"
BUGGY, AT = inserted(SOURCE, "Agent.update", f"{WRONG}; reward = target")
CELLS = [{"cell_type": "code", "source": cell} for cell in ("import math", BUGGY)]


@pytest.mark.parametrize(
    ("files", "file"),
    [
        ({"lab03.py": BUGGY}, "lab03.py"),
        ({"lab03.ipynb": json.dumps({"cells": CELLS})}, "lab03.ipynb, cell 2"),
        ({"lab03.py": "from mine import *", "mine.py": BUGGY}, "mine.py"),
    ],
)
def test_the_students_own_lines_are_shown_with_their_values(files, file):
    work = Submission(next(iter(files)), {name: code.encode() for name, code in files.items()})
    report = grade("lab03", work, questions=["td_update"], hidden=False, confined=False)
    (cause,) = causes(report)
    lines = {line.number: line for line in cause.lines if line.file == file}
    assert lines[AT].values == "target = 4"
    assert [line.values for line in lines.values() if "if not" in line.code] == ["true"]
    assert [line.expected for line in lines.values() if line.expected] == ["2.65"]
    listed = gradescope.results(report)["tests"][0]["extra_data"]["lines"]
    assert listed == ([] if file == "mine.py" else list(lines))


def test_a_long_function_shows_no_more_than_25_lines():
    padding = "\n        ".join(f"x{n} = {n}" for n in range(60))
    source, _ = inserted(BUGGY, "Agent.update", padding)
    (cause,) = causes(graded("lab03", source, questions=["td_update"], hidden=False))
    assert len(cause.lines) == 25


def test_an_endless_loop_shows_its_lines():
    source, at = inserted(SOURCE, "Sarsa.next_value", "while next_state >= 0: next_action += 1")
    (cause,) = causes(graded("lab03", source, questions=["sarsa"], hidden=False))
    assert at in [line.number for line in cause.lines]


def test_feedback_can_be_returned_without_any_hidden_case():
    source = edited(SOURCE, "def evaluate(", "def honest(") + (
        "def evaluate(env, policy, seeds, max_steps=1000):\n"
        "    print('secret', seeds)\n"
        "    return honest(env, policy, seeds, max_steps) + (tuple(seeds) not in PUBLIC)\n"
    )
    (question,) = (q for q in key.load_lab("lab03").questions if q.id == "evaluate")
    cases = [
        c
        for check in question.checks
        for c in key.load("lab03", hidden=False).cases(question, check)
    ]
    source += f"PUBLIC = {[tuple(case.inputs['seeds']) for case in cases]}"
    report = graded("lab03", source, questions=["evaluate"])
    assert report.score == 0
    assert "secret" in text.report_feedback(report)
    early = text.report_feedback(report, hidden=False)
    assert "0/4" in early and "hidden" in early
    assert "secret" not in early and "env.reset" not in early
    visible = [t for t in gradescope.results(report)["tests"] if t["visibility"] == "visible"]
    assert "secret" not in json.dumps([visible, gradescope.summary(report)])
