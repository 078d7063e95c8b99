import os
import subprocess
import zipfile

import pytest

from rlgrade.authoring.skeleton import skeleton
from rlgrade.grading import key
from rlgrade.staff.shipping import bundles
from support import inserted, reference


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
    greedy = inserted(source, "Sarsa.next_value", "return self.Q[next_state].max()")[0]
    # It also loses part of a question, so that shares are rounded.
    mistaken, _ = inserted(greedy, "Agent.step_size", "if callable(self.alpha): return 0.1")
    return {"reference": source, "skeleton": skeleton(source), "mistaken": mistaken}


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
