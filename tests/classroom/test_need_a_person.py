"""Who is listed under "Need a person", and why."""

import re

import pytest

from intake.handins import BEGUN, BLANK, FURTHER, LAB, QUESTIONS, SOLVED, run_grade, write
from rlgrade.authoring.example import answered
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.grading.grader import grade
from rlgrade.staff.classroom.scoring.attention import reasons
from rlgrade.submission import Submission

FIRST = QUESTIONS[0].id
MISTAKE = next(each for each in known_mistakes(LAB) if each.question == FIRST)
MISTAKEN = answered(MISTAKE.apply(SOLVED), [FIRST, QUESTIONS[1].id])


def with_train(body, before=""):
    """A program whose `train` has this body."""
    return f"{FURTHER}\n{before}\ndef train(*args, **kwargs):\n    {body}\n"


LISTED = {
    "colon": (re.sub(r"(class Agent\b.*):", r"\1", FURTHER, count=1), "Syntax error in lab03.py"),
    "bracket": (with_train("return (0"), "Syntax error in lab03.py"),
    "not_python": (BEGUN.replace(":\n", ":}\n"), "unmatched"),
    "inner_import": (with_train("import my_helper; my_helper.go()"), "my_helper"),
    "top_import": (with_train("return pick()", "from my_helper import pick"), "my_helper"),
    "library": (with_train("return jnp.zeros(1)", "import jax.numpy as jnp"), "jax"),
    "skipped": (with_train("return TABLE[0]", "TABLE = open('table.csv').read()"), "table.csv"),
    "kept_none": (with_train("return T[0]", "T = None\nT = open('t.csv').read()"), "t.csv"),
    "no_file": (with_train("return open('chart.csv').read()"), "does not have: FileNotFoundError"),
    "no_points": (f"{BLANK}\ndef train(*args, **kwargs): return []\n", "No check earns a point"),
    "blank": (BLANK, "No question is started"),
    "renamed": (FURTHER.replace("def train(", "def learn("), "defines no train"),
}
NOT_LISTED = {
    "half_done": FURTHER,
    "mistake": MISTAKEN,
    "own_typo": with_train("return acton"),
    "harmless": f"!pip install gym\nimport not_used\n{MISTAKEN}\nopen('nothing.csv')\n",
}


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    top = tmp_path_factory.mktemp("people")
    programs = NOT_LISTED | {name: code for name, (code, _) in LISTED.items()}
    files = {f"{name}/lab03.py": code for name, code in programs.items()}
    files |= {f"{name}/answers.md": "My view" for name in programs}
    printed = run_grade(write(top / "class", files | {"a_silent.py": FURTHER}), top / "out")
    lines = printed.partition("Need a person")[2].partition("\n\n")[0].splitlines()[1:]
    return dict(line.strip().split(": ", 1) for line in lines)


@pytest.mark.parametrize("name", LISTED)
def test_the_reason_names_the_cause(listed, name):
    assert LISTED[name][1] in listed[name]


def test_nobody_else_is_listed_and_missing_answers_come_last(listed):
    assert list(listed) == [*sorted(LISTED), "a_silent"]
    assert listed["a_silent"] == "No written answers were found."


def test_a_syntax_error_that_costs_nothing_is_no_reason():
    work = Submission.from_text(LAB, BEGUN + "\nprint 'done'\n")
    report = grade(LAB, work, questions=[FIRST], confined=False)
    assert report.syntax_errors and reasons(report) == []
