import pytest

from intake.handins import BEGUN, BLANK, LAB, write
from needs import need
from rlgrade.sandbox import launcher
from rlgrade.staff.classroom.scoring import job
from rlgrade.staff.commands.grade import grade


@pytest.fixture
def room(tmp_path, monkeypatch, capsys):
    """A class of two. `run` returns the names of the files that it graded, and its output."""
    need("confinement")
    monkeypatch.setattr(launcher, "hidden", set(launcher.hidden))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    graded, real = [], job.grade

    def recording(lab, submission, **options):
        graded.append(submission.main)
        return real(lab, submission, **options)

    monkeypatch.setattr(job, "grade", recording)

    class Room:
        folder = write(tmp_path / "class", {"kim.py": BEGUN, "lee/lab03.py": BLANK})
        out = tmp_path / "out"

        def run(self, **options):
            graded.clear()
            grade(LAB, self.out, self.folder, jobs=1, **options)
            return sorted(graded), capsys.readouterr().out

    return Room()
