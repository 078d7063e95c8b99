"""Follows docs/adding-a-lab.md word for word, on a copy of the engine."""

import os
import re
import shutil
import subprocess

from support import CHECKOUT, RLGRADE


def test_the_guide_makes_a_lab_that_passes_its_audit(tmp_path):
    shutil.copytree(CHECKOUT / "autograder", tmp_path / "autograder")
    shutil.copytree(CHECKOUT / "docs", tmp_path / "docs")
    shutil.copy(CHECKOUT / "constraints.txt", tmp_path)
    guide = (CHECKOUT / "docs/adding-a-lab.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    for command in re.findall(r"^rlgrade (.*)", guide, re.MULTILINE):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "autograder")}
        subprocess.run([*RLGRADE, *command.split()], cwd=tmp_path, env=environment, check=True)

    assert "TODO (returns)" in (tmp_path / "assignments/lab08/lab08.py").read_text(encoding="utf-8")
    assert " 0 survive" in (tmp_path / "out/verify/lab08-mutants.txt").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("dist/lab08-*.zip"))) == 3
