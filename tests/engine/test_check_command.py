"""`rlgrade check`, as a student runs it."""

import json
import os
import signal
import subprocess

import pytest

from rlgrade.authoring.example import answered
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import skeleton
from support import RLGRADE, inserted, reference

SOURCE = reference("lab03")


def check(folder, source, *arguments, **environment):
    if source is not None:
        (folder / "lab03.py").write_text(source, encoding="utf-8")
    done = subprocess.run(
        [*RLGRADE, "check", *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stdout + done.stderr
    return done.returncode, done.stdout + done.stderr


def test_the_skeleton_is_not_started(tmp_path):
    code, output = check(tmp_path, skeleton(SOURCE), "lab03")
    assert code == 1
    assert "Not started" in output
    assert "✗" not in output
    assert [path.name for path in tmp_path.iterdir()] == ["lab03.py"]


def test_a_notebook_that_was_renamed_is_still_read_as_one(tmp_path):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": SOURCE}]}, indent=1)
    assert check(tmp_path, notebook, "lab03", "-q", "sarsa")[0] == 0


def test_leaving_out_an_optional_question_fails_nothing(tmp_path):
    source, _ = inserted(SOURCE, "exploring_starts", "raise NotImplementedError")
    code, output = check(tmp_path, source, "lab03")
    assert code == 0
    assert "not your grade" in output


@pytest.mark.parametrize("workers", ["fork", "spawn"])
def test_a_mistake_is_explained_beside_the_students_prints(tmp_path, workers):
    mistake = next(m for m in known_mistakes("lab03") if m.question == "td_update")
    source, _ = inserted(mistake.apply(SOURCE), "Agent.update", "print('reward is', reward)")
    code, output = check(tmp_path, source, "lab03", "-q", "td_update", RLGRADE_WORKERS=workers)
    assert code == 1
    assert "".join(mistake.explanation.split()) in "".join(output.split())
    assert "| reward is" in output
    assert "Run it again: rlgrade check lab03 -q td_update" in output


@pytest.mark.parametrize(("faulty", "other"), [("td_update", "sarsa"), ("sarsa", "td_update")])
def test_one_question_is_not_blamed_for_an_earlier_ones_mistake(tmp_path, faulty, other):
    mistake = next(m for m in known_mistakes("lab03") if m.question == faulty)
    code, output = check(tmp_path, mistake.apply(SOURCE), "lab03", "-q", "sarsa")
    assert code == 1
    assert "".join(mistake.explanation.split()) in "".join(output.split())
    assert f"-q {faulty}" in output
    assert f"-q {other}" not in output
    assert "step_size  " not in output  # it is needed too, but passes


def test_a_helper_beside_the_file_is_found_even_on_an_ascii_console(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE, encoding="utf-8")
    arguments = ["lab03", "-q", "evaluate"]
    assert check(tmp_path, "from mine import *", *arguments, PYTHONIOENCODING="ascii")[0] == 0


@pytest.mark.parametrize(
    ("source", "arguments", "message"),
    [
        (None, ["lab03"], "no file lab03.py"),
        ("", ["lab3"], "The labs are: lab01, lab02, lab03"),
        ("", ["lab03", "-q", "sarsas"], "no question 'sarsas'"),
    ],
)
def test_a_slip_of_the_keyboard_gets_a_sentence(tmp_path, source, arguments, message):
    code, output = check(tmp_path, source, *arguments)
    assert code == 2
    assert message in output


def test_watching_shows_the_question_just_edited_first(tmp_path):
    (tmp_path / "lab03.py").write_text(skeleton(SOURCE), encoding="utf-8")
    command = [*RLGRADE, "check", "lab03", "--watch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:

        def screen():
            return "".join(iter(lambda: process.stdout.readline().partition("Watching")[0], ""))

        try:
            assert "Not started" in screen()
            (tmp_path / "lab03.py").write_text(answered(SOURCE, ["evaluate"]), encoding="utf-8")
            first = screen().partition("The whole lab")[0]
            assert "✓ evaluate  4/4" in first and "sarsa" not in first
        finally:
            process.send_signal(signal.SIGTERM)


def test_blank_written_answers_are_named(tmp_path):
    (tmp_path / "answers.md").write_text("Q1: It explores.\n\nQ2:\n\nQ3: It differs.")
    assert "still blank: 2, 4" in check(tmp_path, skeleton(SOURCE), "lab03")[1]
