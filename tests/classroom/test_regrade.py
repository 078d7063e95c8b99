"""Second runs, failures of the grader, and folders that are not ours. These run in this process."""

import json
import shutil
from pathlib import Path

import pytest

from intake.handins import (
    BEGUN,
    BEGUN_SCORE,
    FURTHER,
    FURTHER_SCORE,
    LAB,
    grades,
    scores,
    write,
)
from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.sandbox import session
from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.scoring import job
from rlgrade.staff.classroom.storage import digests
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.commands.grade import grade


def test_only_what_changed_is_graded_again(room):
    assert room.run()[0] == ["kim.py", "lab03.py"]
    dates = {path: path.stat().st_mtime_ns for path in room.out.glob("*/results.json")}
    assert room.run()[0] == []
    assert dates == {path: path.stat().st_mtime_ns for path in dates}
    write(room.folder, {"kim.py": FURTHER, "lee/answers.md": "late answers"})
    graded, printed = room.run()
    assert graded == ["kim.py"] and f"kim: {BEGUN_SCORE:g} -> {FURTHER_SCORE:g}" in printed
    assert "late answers" in (room.out / "lee/feedback.html").read_text(encoding="utf-8")
    write(room.folder, {"lee/helper.py": "", "lee/answers.txt": "more"})
    assert room.run()[0] == []
    for change in ({"lee/lab03.py": BEGUN + "import helper"}, {"lee/helper.py": "x = 1"}):
        write(room.folder, change)
        assert room.run()[0] == ["lab03.py"]


def test_a_page_is_made_again_only_if_something_that_it_shows_has_changed(room, monkeypatch):
    made, real = [], html.feedback

    def recording(lab, folder, *rest):
        made.append(folder.name)
        return real(lab, folder, *rest)

    def pages_made():
        made.clear()
        room.run()
        return sorted(made)

    monkeypatch.setattr(html, "feedback", recording)
    assert pages_made() == ["kim", "lee"]
    page = (room.out / "kim/feedback.html").read_bytes()
    (room.out / "kim/feedback.html").unlink()
    assert pages_made() == [] and (room.out / "kim/feedback.html").read_bytes() == page
    for change in ({"lee/answers.md": "a"}, {"lee/answers.md": "b"}, {"lee/old.zip": "corrupt"}):
        write(room.folder, change)
        assert pages_made() == ["lee"]
    (room.folder / "lee/answers.md").rename(room.folder / "lee/notes.md")
    assert pages_made() == ["lee"]
    write(room.out, {"decisions.csv": "student,what,value,comment\nkim,add,-1,No plots\n"})
    assert pages_made() == [] and b"No plots" in (room.out / "kim/feedback.html").read_bytes()
    monkeypatch.setattr(digests, "version", lambda library: "99")
    assert pages_made() == ["kim", "lee"]


def test_a_change_to_the_grader_changes_the_key(tmp_path, monkeypatch):
    lab = load_lab(LAB)
    for name in (f"assignments/{LAB}", f"solutions/{LAB}", "autograder/rlgrade"):
        shutil.copytree(course.ROOT / name, tmp_path / name)
    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "autograder/rlgrade")

    def moves(name, digest=lambda: digests.kit_digest.__wrapped__(LAB)):
        before = digest()
        with (tmp_path / name).open("a") as file:
            file.write("\n")
        return digest() != before

    assert moves(f"solutions/{LAB}/key.json") and moves(f"assignments/{LAB}/checks/__init__.py")
    assert moves("autograder/rlgrade/sandbox/loader.py")
    assert not moves(f"assignments/{LAB}/README.md")
    for name in (
        f"assignments/{LAB}/answers.md",
        "autograder/rlgrade/views/text.py",
        "autograder/rlgrade/staff/classroom/pages/templates/page.css",
    ):
        assert moves(name, lambda: digests.feedback_digest(lab))


def test_results_of_another_grader_or_format_or_damaged_are_not_used(room, monkeypatch):
    room.run()
    first, second = (room.out / ".rlgrade/results").iterdir()
    first.write_text(json.dumps(json.loads(first.read_bytes()) | {"format_version": 0}))
    second.write_text("{")
    assert len(room.run()[0]) == 2
    monkeypatch.setattr(digests, "kit_digest", lambda lab: "another")
    assert len(room.run()[0]) == 2


def test_a_failure_of_the_grader_is_no_zero_and_is_not_stored(room, monkeypatch):
    book = write(room.out.parent, {"b.csv": "Name,SID,Lab 3\nKim,1,\nLee,2,9\n"}) / "b.csv"
    room.reuses_reports = False
    with monkeypatch.context() as broken:
        broken.setattr("rlgrade.grading.grader.diagnose", lambda *_: 1 / 0)
        with pytest.raises(SystemExit) as stop:
            room.run(gradebook=book)
    assert stop.value.code == 1
    assert {(r["status"], r["score"]) for r in grades(room.out).values()} == {("grader_error", "")}
    assert (room.out / "gradebook.csv").read_text() == book.read_text()
    assert "ZeroDivisionError" in (room.out / "kim/feedback.txt").read_text(encoding="utf-8")
    assert len(room.run()[0]) == 2 and scores(room.out)["kim"] == BEGUN_SCORE
    assert not (room.out / "gradebook.csv").exists()  # it would have the old grades


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"grades.csv": "mine"}, "did not write"),
        ({".rlgrade/state.json": '{"format_version": 3}'}, "later version"),
        (
            {".rlgrade/state.json": '{"format_version":1,"lab":"x","folders":{},"scores":{}}'},
            "holds the grades of x",
        ),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(room, files, message):
    write(room.out, files)
    with pytest.raises(UserError, match=message):
        room.run()
    assert [path.read_text() for path in room.out.rglob("*.*") if path.is_file()] == [
        *files.values()
    ]


def test_the_output_and_the_submissions_are_kept_apart(room):
    for out in (room.folder, room.folder.parent, room.folder / "lee/out"):
        room.out = out
        with pytest.raises(UserError, match="lies (in|among)"):
            room.run()
    room.out = room.folder / "results"
    room.run()
    assert room.run()[0] == [] and list(grades(room.out)) == ["kim", "lee"]


def test_a_tilde_that_the_shell_left_is_the_home_folder(room, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(room.folder)
    grade(LAB, Path("~/out"), Path("~/class/kim.py"))
    assert scores(room.out) == {"kim": BEGUN_SCORE}


def test_two_runs_cannot_share_a_folder(room):
    with Store(room.out, LAB).opened(), pytest.raises(UserError, match="already grading"):
        room.run()


def test_without_confinement_only_the_example_runs_unasked(room, monkeypatch):
    monkeypatch.setattr(session, "can_confine", lambda: False)
    monkeypatch.setattr(job, "require_confinement", job.require_confinement.__wrapped__)
    with pytest.raises(UserError, match="(?s)Linux.*--unconfined"):
        room.run()
    assert not room.out.exists()
    assert "Confinement: none" in room.run(unconfined=True)[1]
    monkeypatch.setattr("rlgrade.authoring.example._programs", lambda lab: [("one", BEGUN)])
    grade(LAB, room.out.with_name("example"), example=True)
    assert scores(room.out.with_name("example")) == {"one": BEGUN_SCORE}


def test_a_group_is_graded_once_and_each_member_has_a_page_of_their_own(room):
    members = "".join(
        f"  - {{':name': {name}, ':sid': '00{len(name)}'}}\n" for name in ("Annika", "Bo")
    )
    files = {"submission_metadata.yml": f"submission_1:\n  :submitters:\n{members}"}
    room.folder = write(room.folder / "export", files | {"submission_1/lab03.py": BEGUN})
    assert room.run()[0] == ["lab03.py"]
    assert scores(room.out) == {"Annika": BEGUN_SCORE, "Bo": BEGUN_SCORE}
    assert grades(room.out)["Bo"]["id"] == "002"
    assert "Annika" not in (room.out / "Bo/feedback.html").read_text(encoding="utf-8")
