import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from needs import ORDINARY_USER, need
from rlgrade.results import Report


class Grader:
    """A real grading process, run by root or by an ordinary user."""

    def __init__(self, user):
        self.user = user
        command = [sys.executable, str(Path(__file__).with_name("grading_process.py"))]
        if user != os.geteuid():
            command = [*need("setpriv"), *command]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"TA_TOKEN": "the-ta's-secret"},
        )

    def send(self, source, questions, name="lab03.py", beside=None):
        files = {name: source, **(beside or {})}
        files = {
            name: (text if isinstance(text, bytes) else text.encode()).decode("latin-1")
            for name, text in files.items()
        }
        print(json.dumps({"files": files, "questions": questions}), file=self.process.stdin)
        self.process.stdin.flush()

    def __call__(self, *args, **options):
        self.send(*args, **options)
        line = self.process.stdout.readline()
        assert len(line) < 300_000, "a report is of bounded size"
        report = Report.from_data(json.loads(line))
        assert not report.grader_failed
        return report

    def close(self):
        self.process.communicate()


@pytest.fixture(scope="module", params=["root", "ordinary user"])
def user(request):
    need("confinement")
    if request.param == "root":
        need("root")
    return 0 if request.param == "root" else os.geteuid() or ORDINARY_USER


@pytest.fixture(scope="module")
def grader(user):
    grader = Grader(user)
    yield grader
    grader.close()


@pytest.fixture
def own_grader(user):
    grader = Grader(user)
    yield grader
    grader.process.kill()
    grader.close()
