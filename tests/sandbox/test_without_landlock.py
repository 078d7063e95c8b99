"""Root on a kernel with no Landlock, as on Gradescope: file modes must keep the secrets."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from rlgrade import course
from support import KERNEL_OPEN, inserted, reference

pytestmark = pytest.mark.needs("root", "libseccomp")

LIBRARIES = "numpy gymnasium psutil landlock pyseccomp cloudpickle farama_notif typing_extensions"
GRADER = """
import errno, json, sys, pyseccomp
old_kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
old_kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
old_kernel.load()
from rlgrade.grading.grader import grade
from rlgrade.sandbox.session import can_confine
from rlgrade.submission import Submission
report = grade("lab03", Submission.from_text("lab03", sys.stdin.read()), questions=["evaluate"])
found = [report.confinement, report.score, report.grader_failed, report.notes]
print(json.dumps([can_confine(), *found]))
"""


@pytest.fixture(scope="module")
def home():
    """Python's library and the kit, in a folder that any user can read."""
    with tempfile.TemporaryDirectory() as name:
        home, stdlib = Path(name), Path(sysconfig.get_path("stdlib"))
        unused = shutil.ignore_patterns("test", "tests", "site-packages", "config-*", "*.opt-?.pyc")
        shutil.copytree(stdlib, home / sys.platlibdir / stdlib.name, ignore=unused)
        shutil.copytree(course.PACKAGE, home / "packages/rlgrade")
        for top in ("assignments", "solutions"):
            shutil.copytree(
                course.ROOT / top / "lab03", home / f"packages/rlgrade/labs/{top}/lab03"
            )
        for path in Path(sysconfig.get_path("purelib")).iterdir():
            if path.name.startswith(tuple(LIBRARIES.split())):
                if path.is_dir():
                    shutil.copytree(path, home / "packages" / path.name, ignore=unused)
                else:
                    shutil.copy(path, home / "packages")
        subprocess.run(["chmod", "-R", "go+rX", home], check=True)
        yield home


def run(home, solutions_mode):
    solutions = home / "packages/rlgrade/labs/solutions"
    solutions.chmod(solutions_mode)
    source, _ = inserted(reference("lab03"), "evaluate", "import fractions")  # a late import
    source += f"{KERNEL_OPEN}kernel_open('{solutions}/lab03/key.json')\n"
    source += "import socket\nsocket.socket()\n"
    environment = {"PYTHONHOME": str(home), "PYTHONPATH": str(home / "packages")}
    command = [sys.executable, "-c", GRADER]
    return json.loads(subprocess.check_output(command, input=source, env=environment, text=True))


def test_closed_solutions_stay_closed_and_grading_works(home):
    can_confine, means, score, _, notes = run(home, 0o700)
    assert can_confine
    assert {"file modes", "seccomp", "an unprivileged user"} <= set(means)
    assert score == 4
    assert ["PermissionError" in note for note in notes] == [True, True]


def test_open_solutions_mean_no_confinement_and_no_code_is_run(home):
    assert run(home, 0o755) == [False, [], 0, True, []]
