import os
import subprocess
import zipfile
from functools import cache

import pytest

from rlgrade.authoring.example import answered
from rlgrade.authoring.skeleton import skeleton
from rlgrade.grading import key
from rlgrade.staff.shipping import bundles
from support import graded, inserted, reference


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """built(lab, kind) is the path of that zip."""
    out = tmp_path_factory.mktemp("dist")

    def path(lab, kind):
        if not (out / f"{lab}-{kind}.zip").exists():
            bundles.build(lab, out, key.load(lab, hidden=True))
        return out / f"{lab}-{kind}.zip"

    return path


@pytest.fixture
def handout(built, tmp_path):
    """Lab 3's, unzipped where a student might put it."""
    folder = tmp_path / "Zoë's labs"
    with zipfile.ZipFile(built("lab03", "handout")) as archive:
        archive.extractall(folder)
    return folder / "lab03"


@pytest.fixture(scope="session")
def programs():
    source = reference("lab03")
    # The reference covers the optional questions, which take long to grade.
    required = answered(source, [q.id for q in key.load_lab("lab03").questions if not q.optional])
    greedy = inserted(required, "Sarsa.next_value", "return self.Q[next_state].max()")[0]
    # It also loses part of a question, so that shares are rounded.
    mistaken, _ = inserted(greedy, "Agent.step_size", "if callable(self.alpha): return 0.1")
    return {"reference": source, "skeleton": skeleton(source), "mistaken": mistaken}


@pytest.fixture(scope="session")
def report_on(programs):
    """report_on(name) is the grader's own report, which every front end must agree with."""
    return cache(lambda name, hidden=True: graded("lab03", programs[name], hidden=hidden))


@pytest.fixture(scope="session")
def run():
    """Runs a command that cannot import from the checkout by accident."""

    def run(*command, cwd, status=0, input="", **variables):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHONPATH", "PYTEST"))}
        done = subprocess.run(
            list(map(str, command)),
            cwd=cwd,
            env=kept | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"} | variables,
            input=input,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done.stdout

    return run
