"""What `build` and `grade` do when someone has edited a lab's own files."""

import json
import os
import re
import shutil
import subprocess

import pytest

from support import CHECKOUT, RLGRADE, edited

CHECKS = "assignments/lab03/checks"


@pytest.fixture
def kit(tmp_path):
    for folder in ("autograder", "docs", "assignments/lab03", "solutions/lab03"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "kit" / folder)
    for shared in CHECKOUT.glob("solutions/*.py"):
        shutil.copy(shared, tmp_path / "kit/solutions")
    shutil.copy(CHECKOUT / "constraints.txt", tmp_path / "kit")
    return tmp_path / "kit"


def rlgrade(kit, *words):
    """Whatever the command does, the kit's files must stay as they are."""

    def sources():
        paths = [path for path in kit.rglob("*.*") if "__pycache__" not in path.parts]
        return {path: path.read_bytes() for path in paths}

    before, environment = sources(), os.environ | {"PYTHONPATH": str(kit / "autograder")}
    done = subprocess.run(
        [*RLGRADE, *words], cwd=kit.parent, env=environment, capture_output=True, text=True
    )
    assert sources() == before
    return done


def change(path, how):
    text = path.read_text(encoding="utf-8")
    assert how(text) != text
    path.write_text(how(text), encoding="utf-8")


def refusal(kit):
    done = rlgrade(kit, "build", "lab03", "--out", "dist")
    assert done.returncode == 2 and not list(kit.parent.glob("dist/*")), done.stderr
    return done.stderr


def test_a_mistyped_expected_value_is_refused(kit):
    change(kit / CHECKS / "td_update.py", lambda text: text.replace("2.65", "2.56"))
    assert "td_update" in refusal(kit)


def test_a_question_removed_from_the_list_is_refused(kit):
    change(kit / CHECKS / "__init__.py", lambda text: edited(text, '"evaluate", ', ""))
    assert "solution block for evaluate" in refusal(kit)


def test_a_handout_that_disagrees_with_the_questions_is_refused(kit):
    handout = kit / "assignments/lab03/README.md"
    change(handout, lambda text: re.sub(r"(?m)^\| `taxi` \| \d+ \|.*\n", "", text))
    assert "disagree about taxi" in refusal(kit)


@pytest.mark.slow
@pytest.mark.needs("confinement")
def test_grade_writes_nothing_to_the_kit_after_the_reference_is_tidied(kit):
    solution = kit / "solutions/lab03/lab03.py"
    change(
        solution,
        lambda text: edited(text, "max(self.Q[next_state])", "self.Q[next_state].max()"),
    )
    shutil.copy(solution, kit.parent / "lab03.py")
    done = rlgrade(kit, "grade", "lab03", "lab03.py", "--out", "out")
    assert done.returncode == 0 and "has been edited" in done.stderr, done.stderr
    assert json.loads((kit.parent / "out/lab03/results.json").read_bytes())["score"] == 100
