"""A whole term as its TA plays it, and the rules of decisions and lateness."""

import csv
import json
import zipfile
from datetime import datetime

import pytest

from intake.handins import BEGUN, BLANK, LAB, write
from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.errors import UserError
from rlgrade.grading.key import whole_lab
from rlgrade.hosted.late import with_penalty
from rlgrade.lateness import Lateness
from rlgrade.results import Outcome, Verdict
from rlgrade.settings import Course, Late
from rlgrade.staff.classroom.scoring import job
from rlgrade.staff.classroom.scoring.rows import PARTS
from rlgrade.staff.classroom.term import decisions, values
from rlgrade.staff.classroom.term.decisions import Decision
from rlgrade.staff.commands.apply import apply
from rlgrade.staff.commands.feedback import feedback
from rlgrade.staff.commands.grade import grade
from rlgrade.staff.commands.totals import totals
from rlgrade.staff.course_file import parse_time

ZONE = "America/New_York"
HEADER = "student,what,value,comment\n"


def all_but_the_first(lab):
    return [question.id for question in whole_lab(lab).questions[1:]]


COURSE = f"""
timezone = "{ZONE}"
[late]
percent_per_day = 10
grace_minutes = 15
slip_days = 2
[labs.lab03]
name = "hw1"
due = 2027-02-01 23:59
drop = {all_but_the_first("lab03")}
written = 20
[labs.lab04]
name = "hw2"
due = 2027-03-13 23:59
drop = {all_but_the_first("lab04")}
"""
WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments
Participant 7,Kim Lee,Submitted,,100,"Monday, 15 March 2027, 12:30 AM",<p>See me</p>
Participant 8,Ann Roy,Submitted,,100,"Tuesday, 16 March 2027, 9:00 AM",
Participant 9,Bo Li,No submission,,100,-,<p>Ill</p>
"""


@pytest.fixture(autouse=True)
def no_course(monkeypatch, tmp_path):
    monkeypatch.setattr(course, "_followed", Course(timezone=ZONE))
    monkeypatch.chdir(tmp_path)


def scores(out):
    """Which must add up, in every view."""
    rows = list(csv.DictReader((out / "grades.csv").read_text(encoding="utf-8").splitlines()))
    for row in (row for row in rows if row["score"]):
        score = pytest.approx(float(row["score"]))
        results = json.loads((out / row["student"] / "results.json").read_bytes())
        assert sum(float(row[part]) for part in PARTS) == score
        assert sum(test["score"] for test in results["tests"]) == score == results["score"]
    return {row["student"]: row["score"] or row["status"] for row in rows}


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_whole_term(room, tmp_path, capsys):
    write(tmp_path, {"course.toml": COURSE, "sheet.csv": WORKSHEET})
    one, two, right = tmp_path / "term/hw1", tmp_path / "term/hw2", reference("lab03")
    kim, ann = "leekim_LATE_101_900_hw1.py", "royann_102_901_hw1.py"
    canvas = write(tmp_path / "canvas", {kim: right, ann: BLANK})
    grade("hw1", one, canvas, jobs=1)
    assert "leekim: When was this handed in?" in capsys.readouterr().out
    assert scores(one) == {"leekim": "80", "royann": "0"}

    # Marks, a time and a regrade request, saved by a German spreadsheet.
    rows = [
        "\ufeffStudent;What;Value;Comment;Staff",
        "101;submitted;05.02.2027 09:00;;",
        "Lee, Kim;written_1;1,5;<b>Why</b> so?;SECRET",
        f"royann;{whole_lab('lab03').questions[0].id};30;Right idea;",
    ]
    (one / "decisions.csv").write_text("\r\n".join(rows), encoding="utf-8")
    apply(one)
    assert scores(one) == {"leekim": "61.5", "royann": "30"}  # four days, of which two are free
    assert "&lt;b&gt;Why" in (one / "leekim/feedback.html").read_text(encoding="utf-8")

    # Canvas's files have neither the school's ids nor first names first.
    write(tmp_path, {"export.csv": "Student,ID,SIS User ID,Section\nKim Lee,101,0071,A\n"})
    saved = (one / "decisions.csv").read_bytes()
    decisions.put(one, [Decision("Kim Lee", "add", "-2")])
    apply(one, gradebook=tmp_path / "export.csv")
    assert scores(one)["leekim"] == "59.5"
    decisions.put(one, [Decision("0071", "add", "-2")])
    with pytest.raises(UserError, match="'0071' is under leekim"):
        apply(one, gradebook=tmp_path / "export.csv")
    (one / "decisions.csv").write_bytes(saved)

    untouched = (one / "royann/feedback.html").stat().st_mtime_ns
    decisions.put(one, [Decision("leekim", "due", "2027-02-04 23:59", "Get well")])
    feedback(one)
    assert scores(one) == {"leekim": "81.5", "royann": "30"}
    assert (one / "royann/feedback.html").stat().st_mtime_ns == untouched
    assert "SECRET" in (one / "decisions.csv").read_text(encoding="utf-8")
    sent = unzipped(one / "feedback.zip")
    assert "# Grade: 81.5/100" in sent[kim] and "Right idea" in sent[ann]
    assert "SECRET" not in sent[kim] and "Right idea" not in sent[kim]

    write(canvas, {"royann_102_950_hw1-1.py": right})
    capsys.readouterr()
    grade("hw1", one, canvas, jobs=1)
    assert "Handed in again since decisions.csv set" in capsys.readouterr().out
    assert scores(one)["royann"] == "30" and not (one / "feedback.zip").exists()

    # The clocks go forward between this deadline and Kim's work, which is so under a day late.
    names = [f"{who}_assignsubmission_file" for who in ("Kim Lee_7", "Ann Roy_8")]
    moodle = write(tmp_path / "moodle", {f"{name}/hw2.py": reference("lab04") for name in names})
    grade("hw2", two, moodle, jobs=1, gradebook=tmp_path / "sheet.csv")
    assert scores(two) == {"Kim Lee": "100", "Ann Roy": "90"}
    feedback(two, gradebook=tmp_path / "sheet.csv")
    assert set(unzipped(two / "feedback.zip")) == {f"{name}/feedback.html" for name in names}
    with (two / "gradebook.csv").open(encoding="utf-8", newline="") as file:
        comments = [row["Feedback comments"] for row in csv.DictReader(file)]
    assert comments[0].startswith("<p>See me</p>") and "1 day late" in comments[0]
    assert "Grade: 90/100" in comments[1] and len(comments) == 2  # no row can undo a newer comment

    decisions.put(one, [Decision("102", "excused")])
    apply(one)
    capsys.readouterr()
    totals([tmp_path / "term"])
    assert [line.split(",")[:7] for line in capsys.readouterr().out.splitlines()] == [
        ["student", "hw1", "hw2", "total", "max_total", "percent", "slip_days"],
        ["leekim", "81.5", "100", "181.5", "200", "90.75", "2"],
        ["royann", "excused", "90", "90", "100", "90", "2"],
    ]

    # Someone who is excused often hands in nothing.
    write(tmp_path, {"canvas/libo_103_902_hw1.py": right})
    grade("hw1", one, canvas, jobs=1)
    decisions.put(two, [Decision("Bo Li", "excused")])
    apply(two, gradebook=tmp_path / "sheet.csv")
    capsys.readouterr()
    totals([tmp_path / "term"])
    assert "\nlibo,80,excused,80,100,80," in capsys.readouterr().out


def test_faulty_decisions_stop_the_run_and_others_add_up(room):
    room.run()
    for rows, message in [
        ("kym,add,1,", "line 2: No student is called 'kym'. Did you mean kim"),
        ("kim,score,1,\nKIM,score,2,", "line 3: Line 2 also"),
        ("kim,scor,1,", "Did you mean score"),
        ("kim,add,1,5,Good", "more cells than the header"),
        ("kim,score,nan,", "not a number"),
        ("kim,train,99,", "train is worth"),
        ("kim,due,2027-02-01,", "no due date"),
    ]:
        write(room.out, {"decisions.csv": HEADER + rows})
        with pytest.raises(UserError, match=message):
            apply(room.out)
    write(room.out, {"decisions.csv": HEADER + "kim,score,77,\nkim,add,5,\nlee,add,-3,"})
    assert room.run()[0] == []
    assert scores(room.out) == {"kim": "77", "lee": "0"}


def test_returned_feedback_shows_a_hidden_case_only_if_asked(room, monkeypatch):
    def failing_a_hidden_case(*arguments, real=job.grade, **options):
        report = real(*arguments, **options)
        report.questions[0].checks[0].hidden = Verdict(Outcome.WRONG, "the answer is 4711")
        return report

    monkeypatch.setattr(job, "grade", failing_a_hidden_case)
    room.run()
    for hidden in (False, True):
        feedback(room.out, hidden=hidden)
        page = unzipped(room.out / "feedback.zip")["kim/feedback.html"]
        assert ("the answer is 4711" in page) == hidden


def test_put_keeps_what_people_added(tmp_path):
    text = "Week 3\nstudent;what;value;comment;by\nkim;taxi;1;;Jo\n;;;to do;\n"
    write(tmp_path, {".rlgrade/state.json": "", "decisions.csv": text})
    changes = [
        Decision("kim", "taxi", "-2", "=A1"),
        Decision("lee", "score", "9", more={"n": "x"}),
    ]
    decisions.put(tmp_path, changes)
    assert (tmp_path / "decisions.csv").read_text() == (
        "Week 3\nstudent;what;value;comment;by;n\nkim;taxi;-2;'=A1;Jo\n;;;to do;\nlee;score;9;;;x\n"
    )
    assert decisions.read(tmp_path)[0].comment == "=A1"


@pytest.mark.parametrize(
    "cell", ["2/13/2027 21:05", "13/02/27 9:05 PM", "13.02.2027 21:05", "2027-02-14T02:05:00Z"]
)
def test_times_as_spreadsheets_write_them(cell):
    assert values.time(cell) == datetime.fromisoformat("2027-02-13T21:05-05:00")


@pytest.mark.parametrize(
    "cell", ["2/3/2027 9:00", "3 May", "46421.5", "", "2027-11-07 01:30", "2027-02-01 9:00 CST"]
)
def test_unclear_times_are_refused(cell):
    with pytest.raises(UserError):
        values.time(cell)


def test_an_earlier_reading_settles_day_and_month():
    assert values.time("2/3/2027 9:00", ["2027-02-03T09:00-05:00"]).month == 2


@pytest.mark.parametrize(
    ("due", "submitted", "days", "cost"),
    [
        ("2027-02-01 23:59", "2027-02-02 00:14", 0, 0),
        ("2027-02-01 23:59", "2027-02-02 00:15", 1, 10),
        ("2027-03-13 23:59", "2027-03-15 01:00", 1, 10),
        ("2027-11-06 23:59", "2027-11-07 23:30", 2, 20),
        ("2027-02-01 23:59", "2027-02-07 12:00", 6, 85),
    ],
)
def test_a_day_is_24_hours(due, submitted, days, cost):
    late = Lateness.of(parse_time(submitted, ZONE), parse_time(due, ZONE), Late(10, 15, 5), 0)
    assert (late.days, late.cost(85, 100)) == (days, cost)


@pytest.mark.parametrize(("own", "score"), [("01", 70), ("02", 80), ("05", 90)])
def test_gradescope_charges_lateness_after_an_extension(own, score, tmp_path):
    course.follow(Course(late=Late(10)))
    about = {
        "created_at": "2027-02-03T10:00:00.000000-08:00",
        "assignment": {"due_date": "2027-02-01T23:00:00.000000-08:00"},
        "users": [{"assignment": {"due_date": f"2027-02-{own}T23:00:00.000000-08:00"}}],
    }
    write(tmp_path, {"about.json": json.dumps(about)})
    results = {"score": 90, "output": "", "tests": [{"score": 90}]}
    results = with_penalty(results, LAB, tmp_path / "about.json")
    assert results["score"] == score == sum(test["score"] for test in results["tests"])


def test_bare_lab_files_of_two_students_stay_apart(room, tmp_path):
    files = {"ann/lab03.py": BEGUN, "bo/lab03.py": BLANK, "bo/writeup.md": "I think so."}
    write(tmp_path, files | {"late/lab03.py": BLANK})
    for name in ("ann", "bo", "ann"):
        grade(LAB, room.out, tmp_path / name / "lab03.py", jobs=1)
    assert list(scores(room.out)) == ["bo", "lab03"]
    assert (room.out / "bo/by_hand/writeup.md").exists()
    with pytest.raises(UserError, match="Name it for the student"):
        grade(LAB, room.out, tmp_path / "late/lab03.py", jobs=1)
