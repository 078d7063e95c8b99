"""Every command is readable where only cp1252 or ASCII can be shown, as in a pipe on Windows."""

import os
import shlex
import subprocess

import pytest

from intake.handins import BEGUN, FURTHER, SOLVED, write
from rlgrade.views import console
from support import RLGRADE


def printed(folder, encoding, *arguments):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*RLGRADE, *arguments], cwd=folder, env=environment, capture_output=True)
    text = (done.stdout + done.stderr).decode(encoding)
    assert "UnicodeEncodeError" not in text and "??" not in text
    return text


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_checks_marks_are_told_apart(tmp_path, encoding):
    write(tmp_path, {"Łukasz.py": SOLVED + "def evaluate(*arguments, **options): return 0"})
    text = printed(tmp_path, encoding, "check", "lab03", "Łukasz.py", "-qsarsa", "-qevaluate")
    assert "+ sarsa" in text and "x evaluate" in text


def test_run_spells_its_greek(tmp_path):
    write(tmp_path, {"lab03.py": SOLVED})
    text = printed(tmp_path, "cp1252", "run", "lab03", "--part=3a", "--quick", "--out=Ł")
    assert "Tables and figures" in text and "\\u03" not in text and "\\u2" not in text


@pytest.mark.needs("confinement")
def test_grade_prints_any_name(tmp_path):
    write(tmp_path, {"class/Łukasz.py": "", "class/kim.py": BEGUN, "class/lee.py": FURTHER})
    assert "\\u0141ukasz" in printed(tmp_path, "cp1252", "grade", "lab03", "class", "--out=out")


def test_what_is_spelled():
    spelled = "✓✗· ↑→↓← λ = −1 ± ε".encode("ascii", console.SPELLED)
    assert spelled == b"+x- ^>v< lambda = -1 +/- epsilon"


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (r"C:\labs\lab03.py", r"C:\labs\lab03.py"),
        (r"Zoë's labs\lab03 (1).py", '"Zoë\'s labs\\lab03 (1).py"'),
        ("a&b.py", '"a&b.py"'),
    ],
)
def test_a_command_is_quoted_for_cmd(path, typed):
    assert console.command_line(["rlgrade", path], windows=True) == f"rlgrade {typed}"
    assert console.command_line(["rlgrade", path], windows=False) == f"rlgrade {shlex.quote(path)}"
