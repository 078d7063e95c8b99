"""What must hold of every lab. `rlgrade verify` goes further, and takes longer."""

import copy
import itertools
import json
import random
import re
from contextlib import closing, suppress
from functools import cache

import pytest

from rlgrade import course
from rlgrade.authoring.entries import cases_of
from rlgrade.authoring.generate import DEFAULT_SEED, is_stale, stale
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import BLOCK, correct_programs, reference, skeleton
from rlgrade.checks.comparison import agree, compare
from rlgrade.checks.model import Wrong
from rlgrade.grading import key
from rlgrade.grading.grader import new_session
from rlgrade.staff.audit import mistakes, programs
from rlgrade.submission import Submission

LABS = [lab for lab in course.names() if (course.secret_folder(lab) / "key.json").exists()]
each_lab = pytest.mark.parametrize("lab", LABS)

JUNK = [None, "", "text", [], {}, [[]], [None], {"a": 1}, [[1], [1, 2]], 10**400, float("nan")]
JUNK += [float("inf"), [float("nan")] * 3, "<Liar object>"]
ODD_NUMBERS = [-1, 0, 0.5, True, 10**9, -1e99, [0], [0, 0], [[0, 0]]]


def checks_of(lab, hidden=False):
    return [
        (question.label(check), check, key.load(lab, hidden=True).cases(question, check, hidden))
        for question in key.load_lab(lab).questions
        for check in question.checks
    ]


@cache
def public_answers(lab):
    """What the reference returns on the first public case of each check."""
    submission = Submission.from_text(lab, reference(lab))
    with closing(new_session(key.load_lab(lab), submission, confined=False)) as session:
        session.open()
        return {
            label: session.run(label, cases[0].packed, 1, 100).result
            for label, _, cases in checks_of(lab)
        }


def accepts(check, result, case):
    with suppress(Wrong):
        if check.picture:
            check.picture(result, case)
    try:
        (check.judge or compare)(result, case)
    except Wrong:
        return False
    return True


def damaged(value, rng):
    """A copy with one part, at any depth, replaced, dropped or repeated."""
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.15:
        return rng.choice(JUNK + ODD_NUMBERS)
    value = copy.copy(value)
    at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    chance = rng.random()
    if chance < 0.15:
        del value[at]
    elif chance < 0.25 and isinstance(value, list):
        value.append(value[at])
    else:
        value[at] = damaged(value[at], rng)
    return value


@each_lab
def test_the_skeleton_and_keys_match_the_reference(lab):
    shipped = (course.public_folder(lab) / f"{lab}.py").read_text(encoding="utf-8")
    assert shipped == skeleton(reference(lab)), f"run: rlgrade generate {lab}"
    assert not is_stale(lab), f"run: rlgrade generate {lab}"


@each_lab
@pytest.mark.parametrize("part", ["secret", pytest.param("public", marks=pytest.mark.slow)])
def test_the_stored_cases_are_what_the_reference_gives(lab, part):
    whole, stored = key.whole_lab(lab), getattr(key.load(lab, hidden=True), part)
    for question in whole.questions:
        made = cases_of(whole, question, DEFAULT_SEED if part == "secret" else None)
        # Another machine may round the last digit differently.
        assert agree(json.loads(json.dumps(made)), stored[question.id]["cases"], 1e-9), question.id


def test_a_key_that_was_edited_by_hand_is_stale():
    lab, answers = key.whole_lab("lab03"), copy.deepcopy(key.load("lab03", hidden=True))
    answers.secret["td_update"]["cases"]["target"][0][1][0]["legal"] = [12345]
    assert [question.id for question in stale(lab, answers)] == ["td_update"]


@pytest.mark.parametrize(("lab", "name"), [(x, name) for x in LABS for name in correct_programs(x)])
def test_a_correct_program_gets_full_marks(lab, name):
    assert programs.faults_of(lab, name, correct_programs(lab)[name]) == []


@each_lab
def test_the_skeleton_is_not_started(lab):
    assert programs.faults_of_skeleton(lab) == []


@each_lab
def test_a_known_mistake_is_named_and_costs_no_unrelated_question(lab):
    sample = known_mistakes(lab)[::10]  # `rlgrade verify` grades them all
    found = [mistakes.faults_alone(lab, mistake, quick=True) for mistake in sample]
    assert sum(found, []) == []


@each_lab
def test_two_mistakes_in_different_questions_are_both_named(lab):
    for pair in mistakes.random_pairs(lab, 8, seed=0):
        assert mistakes.faults_together(lab, *pair) == []


@pytest.mark.parametrize(
    ("earlier", "later"),
    [("solve_ignores_the_policy", "rounds_limited"), ("returns_a_column", "list_starts_elsewhere")],
)
def test_a_mistake_that_an_earlier_one_hides_is_given_no_false_cause(earlier, later):
    forms = [[m for m in known_mistakes("lab01") if m.id == id] for id in (earlier, later)]
    for pair in itertools.product(*forms):
        faults = mistakes.faults_together("lab01", *pair)
        assert faults in ([], [f"{earlier} (evaluate_exactly) hides {later} (policy_iteration)"])


@each_lab
def test_replaying_a_public_answer_fails_every_question(lab):
    caught = {
        label.partition("/")[0]
        for label, check, cases in checks_of(lab, hidden=True)
        for case in cases
        if not accepts(check, public_answers(lab)[label], case)
    }
    assert caught == {question.id for question in key.load_lab(lab).questions}


@each_lab
def test_no_result_breaks_a_judge_and_no_junk_earns_a_point(lab):
    rng = random.Random(0)
    for label, check, cases in checks_of(lab):
        for junk in JUNK:
            assert not all(accepts(check, junk, case) for case in cases), (label, junk)
        for _ in range(40):
            accepts(check, damaged(public_answers(lab)[label], rng), cases[0])


@each_lab
def test_the_handout_lists_the_points_and_they_make_100(lab):
    handout = (course.public_folder(lab) / "README.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", handout, re.MULTILINE))
    questions = key.load_lab(lab).questions
    assert listed == {question.id: f"{question.points:g}" for question in questions}
    assert sum(q.points for q in questions if not q.optional) == 100


@each_lab
def test_nothing_public_holds_a_line_of_the_solution(lab):
    given = skeleton(reference(lab))
    secret = {
        line.strip()
        for block in BLOCK.finditer(reference(lab))
        for line in block["code"].splitlines()
        if len(line.strip()) >= 40 and line.strip() not in given
    }
    assert secret
    for path in course.public_folder(lab).rglob("*"):
        if path.suffix in (".py", ".md", ".json"):
            text = path.read_text(encoding="utf-8")
            assert [line for line in secret if line in text] == [], path


def test_the_engine_names_no_lab():
    for path in course.PACKAGE.rglob("*"):
        if path.is_file() and path.suffix != ".pyc":
            assert not re.search(rb"(?i)\blab ?0?[1-7]\b", path.read_bytes()), path
