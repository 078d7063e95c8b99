import pickle
from functools import cache

import pytest

from intake.handins import BEGUN, BLANK, LAB, write
from needs import need
from rlgrade import course
from rlgrade.authoring.generate import current, stored
from rlgrade.sandbox import launcher
from rlgrade.staff.classroom import run
from rlgrade.staff.classroom.scoring import job
from rlgrade.staff.commands.grade import grade

REPORTS = {}  # many tests hand in the same few programs, so each is really graded only once
stored_key = cache(stored)


def current_key(name, seed, known):
    """No test with this fixture edits a lab, so the stored key need not be checked at every run."""
    return current(name, seed, known) if seed else known


@pytest.fixture
def room(tmp_path, monkeypatch, capsys):
    """A class of two. `run` returns the names of the files that it graded, and its output."""
    need("confinement")
    monkeypatch.setattr(launcher, "hidden", set(launcher.hidden))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    graded, real = [], job.grade

    def recording(lab, submission, **options):
        graded.append(submission.main)
        if not room.reuses_reports:
            return real(lab, submission, **options)
        key = ascii([lab, submission, options["confined"], course.settings()])
        if key not in REPORTS:
            REPORTS[key] = pickle.dumps(real(lab, submission, **options))
        return pickle.loads(REPORTS[key])

    monkeypatch.setattr(job, "grade", recording)
    monkeypatch.setattr(run, "stored", stored_key)
    monkeypatch.setattr(run, "current", current_key)

    class Room:
        folder = write(tmp_path / "class", {"kim.py": BEGUN, "lee/lab03.py": BLANK})
        out = tmp_path / "out"
        reuses_reports = True

        def run(self, **options):
            graded.clear()
            grade(LAB, self.out, self.folder, jobs=1, **options)
            return sorted(graded), capsys.readouterr().out

    room = Room()
    return room
