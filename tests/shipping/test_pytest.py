"""Plain `pytest` in a handout."""

import re
import sys
from xml.etree import ElementTree

import pytest

from rlgrade.results import Outcome
from rlgrade.views import text
from support import inserted

PYTEST = [sys.executable, "-m", "pytest", "-q"]


@pytest.mark.parametrize("name", ["reference", "skeleton", "mistaken"])
def test_each_check_has_the_graders_verdict_and_feedback(handout, programs, report_on, name, run):
    (handout / "lab03.py").write_text(programs[name])
    printed = run(*PYTEST, "--junitxml=items.xml", cwd=handout, status=int(name != "reference"))
    assert "not your grade" in printed
    items = ElementTree.parse(handout / "items.xml").iter("testcase")
    report = report_on(name, hidden=False)
    checks = [(question, check) for question in report.questions for check in question.checks]
    for item, (question, check) in zip(items, checks, strict=True):
        assert (item.get("classname"), item.get("name")) == (f"lab03.{question.id}", check.id)
        if question.optional and question.outcome is Outcome.NOT_STARTED:
            assert [child.tag for child in item] == ["skipped"]
        elif check.verdict.passed:
            assert list(item) == []
        else:
            assert text.check_feedback(check) in item.find("failure").text


def test_prints_stand_beside_the_failing_check_with_spawned_workers(handout, programs, run):
    noisy, _ = inserted(programs["mistaken"], "Sarsa.next_value", "print('here', next_state)")
    (handout / "lab03.py").write_text(noisy + "\ninput()\n")
    printed = run(*PYTEST, "lab03.py::sarsa", cwd=handout, status=1, RLGRADE_WORKERS="spawn")
    assert re.search(r"Your code printed:\n +\| here 1", printed)
    assert "Likely cause" in printed
    assert "Skipped lab03.py, line" in printed


@pytest.mark.parametrize(
    "code, options",
    [("breakpoint()", []), ("1 / 0", ["--pdb"]), ("return 99", ["--pdb"])],
    ids=["breakpoint", "exception", "wrong answer"],
)
def test_the_debugger_stops_in_the_students_code(handout, programs, run, code, options):
    source, line = inserted(programs["reference"], "QLearning.next_value", code)
    (handout / "lab03.py").write_text(source)
    typed = "p ('seen', type(self).__name__)\nq\n"
    printed = run(*PYTEST, "-k", "q_learning", *options, cwd=handout, status=2, input=typed)
    stop = re.search(r"> .*lab03.py\((\d+)\)next_value\(\)", printed)
    # Before Python 3.13, a breakpoint stops at the next statement.
    assert line <= int(stop[1]) <= line + 2 * (code == "breakpoint()")
    assert "('seen', 'QLearning')" in printed


def test_a_notebook_and_the_students_own_tests_are_collected_too(handout, run):
    (handout / "test_mine.py").write_text("def test_td_update_mine():\n    assert 1 + 1 == 2\n")
    printed = run(*PYTEST, "lab03.ipynb", "test_mine.py", "-k", "td_update", cwd=handout, status=1)
    assert "is a stub (lab03.ipynb, cell" in printed
    assert "1 passed" in printed


def test_a_file_that_cannot_be_graded_is_said_once(handout, programs, run):
    (handout / "lab03.py").write_text(programs["reference"], encoding="utf-16")
    assert run(*PYTEST, cwd=handout, status=1).count("Save it as UTF-8") == 1
