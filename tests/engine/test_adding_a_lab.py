"""Follows docs/adding-a-lab.md word for word, on a copy of the kit."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rlgrade import course
from rlgrade.grading.key import load_lab
from support import CHECKOUT, RLGRADE

STEP = re.compile(r"^`(\S+)`\n\n```\w+\n(.*?)^```|^rlgrade ([^\n]*)", re.MULTILINE | re.DOTALL)


@pytest.fixture
def kit(tmp_path):
    for folder in ("autograder", "docs", "assignments/lab03", "solutions/lab03"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    for shared in CHECKOUT.glob("solutions/*.py"):
        shutil.copy(shared, tmp_path / "solutions")
    shutil.copy(CHECKOUT / "constraints.txt", tmp_path)
    return tmp_path


def rlgrade(kit, command, status=0):
    environment = os.environ | {"PYTHONPATH": str(kit / "autograder")}
    done = subprocess.run(
        [*RLGRADE, *command.split()], cwd=kit, env=environment, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def follow(kit, guide):
    for name, code, command in STEP.findall(guide.read_text(encoding="utf-8")):
        if command:
            rlgrade(kit, command)
            continue
        path = kit / name
        if path.exists() and code.startswith("def "):  # it replaces the file's last function
            code = path.read_text(encoding="utf-8").rpartition("def ")[0] + code
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code, encoding="utf-8")


def test_the_guide_adds_a_question_that_passes_its_audit(kit):
    before = json.loads((kit / "assignments/lab03/key.json").read_bytes())
    follow(kit, CHECKOUT / "docs/adding-a-lab.md")
    after = json.loads((kit / "assignments/lab03/key.json").read_bytes())
    assert len(after.pop("extra_n_step")["mistakes"]) == 2
    assert after == before
    assert "TODO (extra_n_step)" in (kit / "assignments/lab03/lab03.py").read_text(encoding="utf-8")
    assert " 0 survive" in (kit / "out/verify/lab03-mutants.txt").read_text(encoding="utf-8")
    assert "already has" in rlgrade(kit, "new lab03 extra_n_step", status=2)


@pytest.mark.parametrize("lab", course.names())
def test_a_new_question_comes_after_all_the_others(kit, lab):
    for folder in (f"assignments/{lab}", f"solutions/{lab}"):
        shutil.copytree(CHECKOUT / folder, kit / folder, dirs_exist_ok=True)
    rlgrade(kit, f"new {lab} extra_more")
    refusal = rlgrade(kit, f"generate {lab} -q nothing", status=2)
    assert f"{load_lab(lab).questions[-1].id}, extra_more." in refusal


def test_a_new_lab_works_at_once(kit):
    for command in ("new lab08", "generate lab08", "verify lab08", "build lab08 --out dist"):
        rlgrade(kit, command)
    assert len(list(kit.glob("dist/lab08-*.zip"))) == 3
    assert "exists" in rlgrade(kit, "new lab08", status=2)
    assert "lower case" in rlgrade(kit, "new ../lab09", status=2)


def test_a_lab_can_be_written_out_with_cases_made_by_hand(kit):
    follow(kit, Path(__file__).parent / "data" / "long_form.md")
    assert " 0 survive" in (kit / "out/verify/lab08-mutants.txt").read_text(encoding="utf-8")
    assert len(list(kit.glob("dist/lab08-*.zip"))) == 3


def test_tidying_the_reference_breaks_no_mistake(kit):
    path = kit / "solutions/lab03/lab03.py"
    tidied = path.read_text(encoding="utf-8").replace(
        "max(self.Q[next_state])", "self.Q[next_state].max()"
    )
    path.write_text(re.sub(r"\btarget\b", "G", tidied), encoding="utf-8")
    rlgrade(kit, "generate lab03 -q q_learning -q td_update")
