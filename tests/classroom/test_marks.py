"""What a TA wrote stays with its student, and no run makes a student's work or grade vanish."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from intake.handins import BEGUN, BEGUN_SCORE, BLANK, FURTHER, FURTHER_SCORE, grades, scores, write
from rlgrade.staff.classroom.storage.store import Store

# Written by commit 18fb837, from a generated Moodle download: Kim Lee (11) and Zoë Brown (12).
FORMAT_1 = Path(__file__).with_name("output_format_1.zip")


def moodle(who, files):
    return {f"{who}_assignsubmission_file/{name}": data for name, data in files.items()}


def run_on(room, files, **options):
    """Grade a download that holds just these files. Returns what was printed."""
    shutil.rmtree(room.folder)
    write(room.folder, files)
    return room.run(**options)[1]


def by_hand(room, student):
    folder = room.out / student / "by_hand"
    paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


KIM = moodle("Kim Lee_11", {"lab03.py": BEGUN, "answers.md": "Mine"})
OTHER_KIM = moodle("Kim Lee_7", {"lab03.py": BLANK, "answers.md": "Other"})
MARKS = {"Kim Lee/by_hand/answers.md": "Mine 7/10", "Kim Lee/my notes.txt": "see me"}


@pytest.mark.parametrize("download", [KIM | OTHER_KIM, OTHER_KIM])
def test_marks_follow_their_student_when_a_namesake_arrives(room, download):
    run_on(room, KIM)
    write(room.out, MARKS)
    for _ in range(2):
        run_on(room, download)
        assert scores(room.out) == {"Kim Lee_11": BEGUN_SCORE, "Kim Lee_7": 0}
        assert by_hand(room, "Kim Lee_11") == {"answers.md": "Mine 7/10"}
        assert by_hand(room, "Kim Lee_7") == {"answers.md": "Other"}
        assert (room.out / "Kim Lee_11/my notes.txt").exists()


def test_a_run_that_stops_before_a_rename_loses_no_marks(room, monkeypatch):
    run_on(room, KIM)
    write(room.out, MARKS)
    with monkeypatch.context() as stopped, pytest.raises(ZeroDivisionError):
        stopped.setattr(Store, "_rename_folders", lambda store: store._renames and 1 / 0)
        run_on(room, KIM | OTHER_KIM)
    room.run()
    assert by_hand(room, "Kim Lee_11") == {"answers.md": "Mine 7/10"}


def test_marks_stay_with_a_file_when_a_folder_of_its_name_arrives(room):
    room.run()
    write(room.out, {"kim/marks.txt": "7/10"})
    write(room.folder, {"kim/lab03.py": BLANK})
    room.run()
    (marks,) = room.out.glob("*/marks.txt")
    assert grades(room.out)[marks.parent.name]["submission"] == "kim.py"


def test_a_late_student_joins_the_class(room):
    book = write(room.out.parent, {"b.csv": "Name,SID,Lab 3\nKim,1,\nOla,2,\n"}) / "b.csv"
    write(room.folder, {"lee/answers.md": "Mine"})
    room.run()
    write(room.out, {"lee/by_hand/answers.md": "Mine 7/10"})
    before = grades(room.out)
    printed = run_on(room, {"ola.py": FURTHER}, gradebook=book, column="Lab 3")
    after = grades(room.out)
    assert float(after.pop("ola")["score"]) == FURTHER_SCORE and after == before
    assert "not graded again (2)\n  kim\n  lee" in printed and "3 students" in printed
    assert by_hand(room, "lee") == {"answers.md": "Mine 7/10"}
    assert "./lee/feedback.html?staff#written" in (room.out / "report.html").read_text(
        encoding="utf-8"
    )
    assert f"Kim,1,{BEGUN_SCORE:g}\n" in (room.out / "gradebook.csv").read_text()


def test_removing_a_folder_takes_its_student_out(room):
    room.run()
    shutil.rmtree(room.out / "lee")
    write(room.out, {"notes/todo.txt": "mine"})
    (room.folder / "lee").rename(room.folder / "notes")
    room.run()
    assert list(grades(room.out)) == ["kim", "notes (2)"]
    assert [path.name for path in (room.out / "notes").iterdir()] == ["todo.txt"]


def test_work_sent_by_hand_may_be_a_second_row_for_one_student(room):
    run_on(room, KIM)
    assert "Kim Lee: May be the same student as lee_kim" in run_on(room, {"lee_kim.py": FURTHER})


def test_a_resubmission_loses_neither_marks_nor_files(room):
    first = {"answers.md": "One", "report.pdf": "One", "notes.md": "Old", "figs/a.png": "One"}
    run_on(room, moodle("Kim Lee_11", {"lab03.py": BEGUN} | first))
    added = {"answers.md": "One 7/10", "extra.md": "The TA's", "rubric/q1.txt": "3"}
    write(room.out / "Kim Lee/by_hand", added)
    second = {"answers.md": "Two", "report.pdf": "Two", "extra.md": "Two"}
    for _ in range(2):
        printed = run_on(room, moodle("Kim Lee_11", {"lab03.py": BEGUN} | second))
        marked = {"answers (marked).md": "One 7/10", "extra (marked).md": "The TA's"}
        assert by_hand(room, "Kim Lee") == first | added | second | marked
        assert "after it was marked. See by_hand/answers (marked).md" in printed
        assert "still holds notes.md" in printed
    for name in [*marked, "notes.md"]:
        (room.out / "Kim Lee/by_hand" / name).unlink()
    assert "Need a person" not in room.run()[1]


def test_a_hand_in_that_cannot_be_opened_leaves_the_earlier_work(room):
    run_on(room, KIM)
    run_on(room, moodle("Kim Lee_11", {"work.zip": "corrupt"}))
    assert by_hand(room, "Kim Lee") == {"answers.md": "Mine"}


def test_edits_to_the_feedback_and_the_table_are_kept(room):
    room.run()
    write(room.out, {"kim/feedback.txt": "Well done", "grades.csv": "with my column"})
    room.run()
    assert (room.out / "kim/feedback.txt").read_text() == "Well done"
    write(room.folder, {"kim.py": FURTHER})
    assert "grades (marked).csv" in room.run()[1] and scores(room.out)["kim"] == FURTHER_SCORE
    assert (room.out / "kim/feedback (marked).txt").read_text() == "Well done"
    assert (room.out / "grades (marked).csv").read_text() == "with my column"


@pytest.fixture
def old(room):
    with zipfile.ZipFile(FORMAT_1) as archive:
        archive.extractall(room.out.parent)
    write(room.out, {"Kim Lee/by_hand/answers.md": "7/10", "Zoë Brown/by_hand/report.pdf": "8/10"})
    return room


def test_a_folder_in_format_1_is_regraded_with_its_marks(old):
    before = grades(old.out)
    kim = {"lab03.py": BLANK, "work/answers.md": "The answers of Kim\n", "report.pdf": "%PDF Kim"}
    printed = run_on(old, moodle("Kim Lee_11", kim) | OTHER_KIM)
    assert "Kim Lee_11: 8 -> 0" in printed and "marked" not in printed
    assert by_hand(old, "Kim Lee_11") == {"work/answers.md": "7/10", "report.pdf": "%PDF Kim"}
    assert by_hand(old, "Zoë Brown")["report.pdf"] == "8/10"
    assert json.loads((old.out / ".rlgrade/state.json").read_bytes())["format_version"] == 2
    for _ in range(2):
        after = grades(old.out)["Zoë Brown"]
        assert all(after[c] == cell for c, cell in before["Zoë Brown"].items() if c in after)
        assert after["score"] == "12"
        old.run()


def test_a_folder_in_format_1_opens_after_a_spreadsheet_saved_its_table(old):
    table = (old.out / "grades.csv").read_text(encoding="utf-8").replace(",", ";").encode("cp1252")
    write(old.out, {"grades.csv": table})
    run_on(old, {"ola.py": BLANK})
    assert scores(old.out) == {"Kim Lee": 8, "Zoë Brown": 12, "ola": 0}
    assert grades(old.out)["Zoë Brown"]["id"] == "12"
    with zipfile.ZipFile(old.out / ".rlgrade/earlier/run.zip") as earlier:
        assert earlier.read("grades.csv") == table
