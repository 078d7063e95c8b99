"""Ordinary accidents get their fair score and a message that names the cause."""

import ast
import json
import re

import pytest

from rlgrade.results import Outcome
from rlgrade.views.text import report_feedback
from support import edited, failures, graded, inserted, reference

SOURCE = reference("lab03")
END = SOURCE.count("\n") + 1  # the number of a line that is added at the end
# The broken question, with one that is graded before it and two after.
AROUND = ["sarsa", "evaluate", "value_iteration", "blackjack_policy"]
CRASHED, TIMED_OUT = Outcome.CRASHED, Outcome.TIMED_OUT


def question(report, id):
    return next(question for question in report.questions if question.id == id)


@pytest.mark.parametrize(
    ("code", "outcome", "message"),
    [
        ("while True: pass", TIMED_OUT, "line {line}, in evaluate"),
        ("sum(range(10**15))", TIMED_OUT, "line {line}, in evaluate"),
        ("import threading; threading.Event().wait()", TIMED_OUT, "line {line}, in evaluate"),
        (
            "return evaluate(env, policy, seeds, max_steps)",
            CRASHED,
            "recursed without end.*line {line}",
        ),
        ("import sys; sys.exit()", CRASHED, "called exit.*line {line}"),
        ("import os; os._exit(0)", CRASHED, "called exit.*line {line}"),
        ("import posix; posix._exit(0)", CRASHED, "ended the whole program"),
        ("import ctypes; ctypes.string_at(0)", CRASHED, "segmentation fault.*line {line}"),
        ("input('go? ')", CRASHED, "called input.*line {line}"),
        ("[np.zeros(10**7) for _ in iter(int, 1)]", CRASHED, "out of memory.*line {line}"),
        ("raise KeyboardInterrupt", CRASHED, "KeyboardInterrupt.*line {line}"),
        ("raise ValueError('x' * 10**7)", CRASHED, "ValueError.*line {line}"),
        ("total = (1 +", CRASHED, r"SyntaxError.*line \d+"),
        ("if seeds", CRASHED, "SyntaxError.*line {line}"),
        ("  total = 0", CRASHED, "unexpected indent.*line {line}"),
        ("import os; os.fork()", CRASHED, "not permitted.*line {line}"),
        ("import subprocess; subprocess.Popen(['sleep', '600'])", CRASHED, "line {line}"),
    ],
)
def test_a_broken_function_loses_only_its_question(grader, code, outcome, message):
    source, line = inserted(SOURCE, "evaluate", code)
    report = grader(source, AROUND)
    assert failures(report).keys() == {"evaluate"}
    assert question(report, "evaluate").score == 0
    assert question(report, "evaluate").outcome is outcome
    assert re.search(message.format(line=line), report_feedback(report), re.DOTALL)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("float('nan')", "one number, but is nan"),
        ("None", "but is None"),
        ("np.zeros((2, 3))", "should be one number"),
        ("type('Liar', (), dict(__eq__=lambda *_: True))()", "Liar"),
        ("type('Liar', (float,), dict(__eq__=lambda *_: True))(-77)", "got -77"),
        ("'x' * 10**7", "too much data"),
    ],
)
def test_a_useless_result_loses_only_its_question(grader, value, message):
    report = grader(inserted(SOURCE, "Sarsa.next_value", f"return {value}")[0], AROUND)
    assert failures(report).keys() == {"sarsa"}
    assert question(report, "sarsa").score == 0
    assert message in report_feedback(report)


@pytest.mark.parametrize(
    "code",
    [
        "np.seterr(all='raise'); np.zeros = np.max = None",
        "import os; os.chdir('/')",
        "import sys; sys.setrecursionlimit(30)",
        "import builtins; builtins.max = builtins.sum = None",
        "globals().update(value_iteration=None, blackjack_policy=None)",
        "import threading; threading.Thread(target=threading.Event().wait).start()",
        "import sys; sys.stdout.close()",
        "import os; os.closerange(0, 200)",
    ],
)
def test_global_state_reaches_no_other_question(grader, code):
    report = grader(inserted(SOURCE, "evaluate", code + "; return 0.0")[0], AROUND)
    assert failures(report).keys() == {"evaluate"}


def test_a_renamed_function_is_reported_by_name(grader):
    report = grader(edited(SOURCE, "def evaluate(", "def evaluate_policy("), AROUND)
    assert failures(report).keys() == {"evaluate"}
    assert "defines no `evaluate`" in failures(report)["evaluate"]


@pytest.mark.parametrize("code", ["if state = 1:", "x = [1,", '"""never closed', "\tx = 1"])
def test_a_broken_method_leaves_the_rest_of_its_class(grader, code):
    report = grader(
        inserted(SOURCE, "Agent.act", code)[0], ["epsilon_greedy", "td_update", "sarsa"]
    )
    assert failures(report).keys() == {"epsilon_greedy"}
    assert question(report, "epsilon_greedy").score > 0
    assert "syntax error" in report.notes[0]


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("sum(range(10**15))", "too long"),
        ("name = input()", "input"),
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "exit"),
        ("import ctypes; ctypes.string_at(0)", "ended the whole program"),
        ("import gym", "No module named 'gym'"),
        ("!pip install gymnasium", "notebook commands are never run"),
        ("%matplotlib inline", "notebook commands are never run"),
        ("print 'done'", "syntax error"),
        ("while __import__('os').fork() + 1: pass", "not permitted"),
    ],
)
def test_a_bad_top_level_line_is_skipped_with_a_note(grader, code, why):
    report = grader(SOURCE + code + "\n", AROUND)
    assert failures(report) == {}
    (note,) = report.notes
    assert f"lab03.py, line {END}" in note
    assert why in note


def test_a_top_level_training_run_is_skipped_and_paid_for_once(grader):
    training = (
        "train(gym.make('FrozenLake-v1'), QLearning(16, 4), open('runs', 'a').write('x') * 10**9)"
    )
    once = "assert open('runs').read() == 'x'"
    report = grader(inserted(f"{SOURCE}{training}\n", "evaluate", once)[0], AROUND)
    assert failures(report) == {}
    assert report.notes[0].startswith(f"Skipped lab03.py, line {END + 1}: it ran for too long")


@pytest.mark.parametrize(
    "source",
    [
        SOURCE + "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n",
        SOURCE + "if __name__ == '__main__':\n    del evaluate\n",
        SOURCE + "import gym\ndef helper(env: gym.Env) -> gym.Env: ...\nevaluate.x = helper\n",
        edited(SOURCE, "import numpy as np", "import gym, numpy as np"),
        inserted(
            SOURCE, "evaluate", "import sys; [sys.stdout.write('x' * 10**5) for _ in range(2000)]"
        )[0],
        inserted(SOURCE, "evaluate", "breakpoint()")[0],
        inserted(SOURCE, "evaluate", "%time 1")[0],
        inserted(SOURCE, "evaluate", "import decimal, fractions, heapq, numpy.polynomial")[0],
        b"\xef\xbb\xbf" + SOURCE.encode(),
        SOURCE.replace("\n", "\r\n"),
        SOURCE.encode() + "# caf\xe9\n".encode("latin-1"),
    ],
    ids="plot main annotation import prints breakpoint magic late-import bom crlf latin-1".split(),  # noqa: SIM905
)
def test_right_work_gets_full_marks(grader, source):
    assert failures(grader(source, AROUND)) == {}


def test_a_notebook_is_graded_and_its_notes_name_the_cell(grader):
    code = [ast.get_source_segment(SOURCE, node) for node in ast.parse(SOURCE).body]
    cells = [{"cell_type": "code", "source": text} for text in ["x = 1\n!ls", "y = (", *code]]
    report = grader(json.dumps({"cells": cells}), AROUND, name="lab03.ipynb")
    assert failures(report) == {}
    assert [note.partition(":")[0] for note in report.notes] == [
        "Skipped lab03.ipynb, cell 1, line 2",
        "Skipped lab03.ipynb, cell 2, line 1",
    ]


@pytest.mark.parametrize("importer", ["import helpers\n", "def unused():\n    import helpers\n"])
def test_a_helper_module_is_loaded_as_gently_and_shadows_nothing(grader, importer):
    source, _ = inserted(
        SOURCE + importer, "evaluate", "import helpers, statistics; helpers.fine()"
    )
    poison = "raise RuntimeError('shadowed')"
    beside = dict.fromkeys(["numpy.py", "conftest.py", "statistics.py"], poison)
    report = grader(source, AROUND, beside=beside | {"helpers.py": "input()\ndef fine(): ...\n"})
    assert failures(report) == {}
    assert [note.partition(":")[0] for note in report.notes] == ["Skipped helpers.py, line 1"]


@pytest.mark.slow
def test_what_is_built_on_an_endless_loop_is_not_waited_for():
    source, _ = inserted(SOURCE, "train", "while True: pass")
    report = graded("lab03", source, questions=["train", "cliff"])
    assert [question.outcome for question in report.questions] == [TIMED_OUT, Outcome.BLOCKED]
    assert "needs train" in failures(report)["cliff"]


def test_utf16_is_a_zero_that_names_the_cause(grader):
    report = grader(SOURCE.encode("utf-16"), None)
    assert (report.score, report.max_score) == (0, 100)
    assert "UTF-16" in report.problem
