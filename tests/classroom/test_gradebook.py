"""Filling in a platform's gradebook, as exported or as a spreadsheet saved it."""

import csv
import dataclasses
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.handins import BEGUN, BEGUN_SCORE, FURTHER, FURTHER_SCORE, LAB, write
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.intake.listing import File
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks.filling import fill
from rlgrade.staff.classroom.gradebooks.history import History
from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
from rlgrade.staff.classroom.platforms import canvas
from rlgrade.staff.classroom.scoring.rows import Row, grades_csv
from rlgrade.staff.classroom.storage.student_folders import StudentFolder

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (50),Lab 3: TD (51),Lab 30 (52),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,10.00,20.00,5.00,(read only)
"Doe, Jane",101,0071,jd1,A,9.50,,,95.00
"Doe, Jane",102,0072,jd2,A,=1+1,,,
"Müller, Zoë",0103,101,zm,B,,12.00,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Zoë O'Neil,zoe@example.edu,Submitted,,10.00,Yes,"Monday, 5 May",-,"Two
lines"
Participant 12,李明,li@example.edu,No submission,,10.00,Yes,-,-,
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Änderbar;Abgabe;Geändert;Feedback
Teilnehmer/in11;Zoë O'Neil;zoe@example.edu;Abgegeben;;10,00;Ja;-;-;
Teilnehmer/in12;李明;li@example.edu;Keine Abgabe;4,00;10,00;Ja;-;-;
"""
TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Ann Roy,Submitted,Team A,,10.00,Yes,-
Participant 12,Bo Li,No submission,Team B,,10.00,Yes,-
Participant 13,Cy Fox,Submitted,Team A,,10.00,Yes,-
Participant 14,Di Wu,Submitted,Default group,,10.00,Yes,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access",\
"Lab 2 [Total Pts: 5 Score] |50","Lab 3 [Total Pts: 20 Score] |51"
"Doe","Jane","jd1","0071","2026-10-01","4.00","Needs Grading"
"Lee","Kim","kl2","0072","2026-10-01","3.00",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Lab 2 Points Grade <Numeric MaxPoints:5>,\
Lab 3 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator
#0071,#jd1,Doe,Jane,4,,#
#0072,#kl2,Lee,Kim,3,,#
#0073,#kl3,Lee,Kim,3,,#
"""


def row(score, name="x", platform="", id="", email="", status="graded"):
    student = Student(name, platform, id, email)
    folder = StudentFolder(student, Entry((student,), name, list), name, name)
    points = {question.id: 0 for question in load_lab(LAB).questions}
    return Row(folder, status, score, points, {}, [], [], name, [], [], True, False)


@pytest.fixture
def filled(tmp_path):
    """Gives the copy and the outcome. Each call remembers what the earlier ones wrote."""
    history = History()

    def run(text, *rows, column=None, encoding="utf-8", replace=False):
        path = tmp_path / "book.csv"
        path.write_bytes(text.encode(encoding))
        outcome = fill(read_gradebook(path, load_lab(LAB), column), rows, 100, history, replace)
        return outcome.copy.decode(encoding), outcome

    return run


def column_of(text, key="ID", title="Lab 3: TD (51)"):
    """The cells that are not empty, by student."""
    rows = csv.DictReader(io.StringIO(text))
    return {row[key]: row[title] for row in rows if row[key] and row[title]}


def by_name(text):
    return column_of(text, "Full name", "Grade")


def with_grade(cell):
    """CANVAS, with this in the lab's column for student 101."""
    return CANVAS.replace("9.50,,", f"9.50,{cell},")


def jane(score, **rest):
    return row(score, "doejane", "Canvas", "101", **rest)


def resaved(text, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(csv.reader(io.StringIO(text)))
    return saved.getvalue()


SAVED = {
    "as exported": lambda text: text,
    "with a BOM and CRLF": lambda text: "\ufeff" + resaved(text, ","),
    "with semicolons": lambda text: resaved(text, ";"),
    "with decimal commas": lambda text: resaved(text, ";").replace(".", ","),
    "with tabs": lambda text: resaved(text, "\t"),
    "with a title and empty rows": lambda text: f"Autumn term,,\n\n{text},,,\n\n",
    "with a hint for Excel": lambda text: "sep=;\r\n" + resaved(text, ";"),
    "translated": lambda text: text.replace("Points Possible", "Puntos posibles"),
}


def saved_copy(how, text):
    """A copy starts with its header and has no empty rows, whatever the export has."""
    how = {
        "with a title and empty rows": "as exported",
        "with a hint for Excel": "with semicolons",
    }.get(how, how)
    return SAVED[how](text)


@pytest.mark.parametrize("how", SAVED)
def test_the_canvas_copy_holds_only_the_lab_and_the_grades_that_change(how, filled):
    text, outcome = filled(SAVED[how](CANVAS), jane(87.5))
    assert text == saved_copy(
        how,
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3: TD (51)\n"
        "    Points Possible,,,,,20.00\n"
        '"Doe, Jane",101,0071,jd1,A,17.5\n',
    )
    assert outcome.lists == {"Did not submit": ["Doe, Jane (102)", "Müller, Zoë (0103)"]}


@pytest.mark.parametrize("how", SAVED)
def test_the_moodle_copy_holds_only_the_grades_that_change_and_no_comments(how, filled):
    text, outcome = filled(SAVED[how](MOODLE), row(87.5, "Zoë ONeil", "Moodle", "11"))
    assert text == saved_copy(
        how,
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 11,Zoë O'Neil,zoe@example.edu,8.75,10.00,-\n",
    )
    assert outcome.missing == ["李明 (participant 12)"]


def test_a_moodle_row_is_copied_for_a_new_comment_but_not_for_the_same_one(tmp_path):
    def copied(export, comment):
        book = read_gradebook(write(tmp_path, {"b.csv": export}) / "b.csv", load_lab(LAB))
        return fill(book, [ZOE], 100, History(), comments={ZOE.folder.identity: comment}).copy

    first = copied(MOODLE.replace("Submitted,,", "Submitted,5.00,"), "Good")
    assert by_name(first.decode()) == {"Zoë O'Neil": "5.00"} and b"Two\nlines" in first
    assert b"Participant" not in copied(first, "Good")
    assert b"Better" in copied(first, "Better")


@pytest.mark.parametrize("end", ["", "  \n"])
def test_a_translated_worksheet(end, filled):
    rows = row(87.5, "Zoë", "Moodle", "11"), row(1, "Max", "Moodle", "1")
    text, outcome = filled(GERMAN + end, *rows)
    assert text.splitlines() == [
        "ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Bestwertung;Abgabe;Geändert",
        "Teilnehmer/in11;Zoë O'Neil;zoe@example.edu;8,75;10,00;-;-",
    ]
    assert outcome.unmatched == ["Max"] and outcome.missing == ["李明 (participant 12)"]


@pytest.mark.parametrize("titles", ["Identifier,Full name,Status,Group", "ID,Nom,Statut,Groupe"])
def test_every_member_of_a_moodle_team_gets_its_grade(titles, filled):
    book = TEAMS.replace("Identifier,Full name,Status,Group", titles)
    rows = row(80, "Team A", "Moodle", "12"), row(50, "Default group", "Moodle")
    text, outcome = filled(book, *rows)
    assert column_of(text, titles.split(",")[1], "Grade") == {
        "Ann Roy": "8",
        "Cy Fox": "8",
        "Di Wu": "5",
    }
    assert outcome.missing == ["Bo Li (participant 12)"]


@pytest.mark.parametrize(
    ("book", "team"),
    [(TEAMS, "Team Z"), (TEAMS, "Team Li"), (MOODLE, "Team A"), (GERMAN, "Team A")],
)
def test_a_groups_id_never_matches_a_participant(book, team, filled):
    work = row(80, team, "Moodle", "12")
    _, outcome = filled(book, work, replace=True)
    assert outcome.count == 0 and "Group column" in work.reasons
    assert "Did not submit" not in outcome.lists


def test_punctuation_may_be_dropped_from_a_groups_name_but_joins_no_groups(filled):
    book, work = TEAMS.replace("Team A", "Ann's: 1/2"), row(80, "Anns 12", "Moodle", "5")
    assert by_name(filled(book, work)[0]) == {"Ann Roy": "8", "Cy Fox": "8"}
    assert by_name(filled(book.replace("Team B", "Ann's 12"), work)[0]) == {}


@pytest.mark.parametrize("name", ["Participant", "Participant 12", "Team B-Bo Li"])
def test_other_names_that_moodle_gives_a_participant(name, filled):
    book = TEAMS.replace("Bo Li", "Participant 12") if name == "Participant 12" else TEAMS
    assert list(by_name(filled(book, row(80, name, "Moodle", "12"))[0]).values()) == ["8"]


def test_canvas_names_one_member_of_a_group(filled):
    assert filled(CANVAS, row(50, "janesgroup", "Canvas", "101"))[1].may_belong_to_others
    work = row(50, "team_1", "Canvas", "101")
    text, outcome = filled(CANVAS, work)
    assert column_of(text) == {"101": "10"} and "names only one member" in work.reasons
    assert "Did not submit" not in outcome.lists
    book = "Student,ID,Lab 3: TD (51),Group\nAnn,101,,Team_1\nBo,102,,Team_2\nCy,103,,Team_1\n"
    assert filled(book, work)[0] == "Student,ID,Lab 3: TD (51)\nAnn,101,50\nCy,103,50\n"


@pytest.mark.parametrize(
    ("file", "given"),
    [
        ("team_2026_101_900_lab03.py", ["101"]),
        ("team_102_101_900_lab03.py", []),  # either number could be the member's
        ("doejane_101_102_2026_lab03.py", []),  # both are called Jane Doe
        ("mllerzo_103_101_2026_lab03.py", ["0103"]),
    ],
)
def test_the_gradebook_settles_which_number_is_the_canvas_id(file, given, filled):
    (entry,), _ = canvas.entries(LAB, [Item.of(File(file))], chosen=True)
    work = row(50)
    work = dataclasses.replace(work, folder=StudentFolder(entry.students[0], entry, "x", "x"))
    assert list(column_of(filled(CANVAS, work, replace=True)[0])) == given


def test_an_anonymous_id_matches_nobody(filled):
    work = row(50, "anon_101", "Canvas", "101")
    text, outcome = filled(CANVAS, work)
    assert not column_of(text) and "anonymously" in work.reasons
    assert "Did not submit" not in outcome.lists


def test_names_in_two_columns(filled):
    book = "LastName,FirstName,ID,Section,Lab 3: TD (51)\nDoe,Jane,101,A,\nLee,Kim,102,A,\n"
    text, outcome = filled(book, row(50, "Jane Doe"))
    assert text == "LastName,FirstName,ID,Section,Lab 3: TD (51)\nDoe,Jane,101,A,50\n"
    assert outcome.missing == ["Lee, Kim (102)"]


@pytest.mark.parametrize("delimiter", ",\t")
def test_blackboard(delimiter, filled):
    text, outcome = filled(resaved(BLACKBOARD, delimiter), row(50, "x", "Blackboard", "JD1"))
    assert text.splitlines() == [
        '"Last Name","First Name","Username","Student ID","Lab 3 [Total Pts: 20 Score] |51"',
        '"Doe","Jane","jd1","0071","10"',
    ]
    assert outcome.lists == {"Did not submit": ["Lee, Kim (kl2)"]}


def test_brightspace_is_matched_by_name_and_never_by_the_downloads_id(filled):
    rows = row(50, "Jane Doe", "Brightspace", "72"), row(60, "Kim Lee", "Brightspace", "73")
    assert filled(BRIGHTSPACE, *rows)[0].splitlines() == [
        "OrgDefinedId,Username,Last Name,First Name,"
        "Lab 3 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator",
        "#0071,#jd1,Doe,Jane,10,#",
    ]
    assert "2 rows" in rows[1].reasons
    assert "#0073,#kl3,Lee,Kim,12,#" in filled(BRIGHTSPACE, row(60, "K", "Gradescope", "73"))[0]


def test_grades_are_scaled_even_if_the_points_row_has_lost_its_label(filled):
    text, _ = filled(CANVAS.replace("Points Possible", ""), row(50, "jd1"))
    assert column_of(text) == {"101": "10"}


def test_other_encodings_pass_through(filled):
    work = row(100, "mllerzo", "Canvas", "103")
    text, _ = filled(CANVAS, work, encoding="cp1252", replace=True)
    assert text.endswith('"Müller, Zoë",0103,101,zm,B,20\n') and not work.reasons


@pytest.mark.parametrize(
    ("student", "line"),
    [
        (("Jane Doe", "Gradescope", "0072"), "jd2"),
        (("Jane Doe", "Gradescope", "72"), "jd2"),
        (("Z", "Gradescope", "101"), "zm"),  # a student number, which is not Canvas's id 101
        (("Zoë Müller", "Gradescope", "999"), None),  # a namesake from another course
        (("jd1",), "jd1"),
        (("0072",), "jd2"),
        (("zoe\u0308_mu\u0308ller",), "zm"),
        (("Jane Doe",), None),  # there are two
        (("101",), None),  # one's id and another's student number
        (("mullerzoe", "Canvas", "71"), None),
    ],
)
def test_who_is_matched(student, line, filled):
    work = row(5, *student)
    text, _ = filled(CANVAS, work, replace=True)
    assert column_of(text, "SIS Login ID") == ({line: "1"} if line else {})
    assert ("of the gradebook" in work.reasons) == (line is None)


def test_a_group_member_without_a_student_number_is_matched_by_email(filled):
    text, _ = filled(MOODLE, row(50, "Li", "Gradescope", "", "LI@example.edu"))
    assert by_name(text) == {"李明": "5"}


@pytest.mark.parametrize("cell", ["15.00", "0", "-2", "B+", "complete"])
def test_a_persons_grade_is_kept_unless_it_is_to_be_replaced(cell, filled):
    filled(CANVAS, jane(50))
    text, outcome = filled(with_grade(cell), jane(60))
    assert not column_of(text) and outcome.kept == [f"Doe, Jane (101): {cell}, where ours is 12"]
    text, outcome = filled(with_grade(cell), jane(60), replace=True)
    assert column_of(text) == {"101": "12"} and outcome.replaced == [
        f"Doe, Jane (101): {cell} -> 12"
    ]


def test_our_own_grade_is_replaced_even_if_a_later_copy_was_never_imported(filled):
    filled(CANVAS, jane(50))
    filled(with_grade("10.00"), jane(60))
    assert column_of(filled(with_grade("10.00"), jane(70))[0]) == {"101": "14"}


def test_a_person_may_put_our_earlier_grade_back(filled):
    filled(CANVAS, jane(50))
    filled(with_grade(10), jane(60))
    assert not filled(with_grade(12), jane(60))[1].replaced
    assert filled(with_grade(10), jane(60))[1].kept


def test_a_grade_is_not_ours_because_it_once_equalled_ours_or_is_ours_elsewhere(filled):
    filled(with_grade(10), jane(50))
    filled(CANVAS, jane(100), column="Lab 2")
    filled(CANVAS, jane(100), column="Lab 2", replace=True)  # writes 10 there
    assert filled(with_grade(10), jane(60))[1].kept


def test_an_export_from_before_the_last_copy_is_pointed_out(filled):
    filled(CANVAS, jane(50))
    assert "The export may be out of date" in filled(CANVAS, jane(50))[1].lists


@pytest.mark.parametrize("from_version_1", [False, True])
def test_what_we_wrote_is_remembered_in_the_output_folder(from_version_1, room):
    def export(kim, lee):
        return f"Student,ID,Lab 3: TD (51),Quiz (52)\nKim,1,{kim},7\nLee,2,{lee},8\n"

    def run(text, **options):
        room.run(gradebook=write(room.out.parent, {"b.csv": text}) / "b.csv", **options)
        return column_of((room.out / "gradebook.csv").read_text())

    ours, new = f"{BEGUN_SCORE:g}", f"{FURTHER_SCORE:g}"
    write(room.folder, {"kim.py": BEGUN, "lee/lab03.py": BEGUN})
    assert run(export("", "")) == {"1": ours, "2": ours}
    if from_version_1:  # it left a whole copy, and no record
        (room.out / ".rlgrade/entered.json").unlink()
        (room.out / "gradebook.csv").write_text(export(ours, 1))
    write(room.folder, {"kim.py": FURTHER, "lee/lab03.py": FURTHER})
    room.run()  # with no gradebook, which must not make it forget
    assert run(export(ours, 1)) == run(export(ours, 1)) == {"1": new}
    assert run(export(ours, 1), replace=True) == {"1": new, "2": new}


def test_a_copy_that_a_person_edited_is_kept(room):
    book = write(room.out.parent, {"b.csv": "Name,SID,Lab 3\nKim,1,\nLee,2,\n"}) / "b.csv"
    room.run(gradebook=book)
    write(room.out, {"gradebook.csv": "edited"})
    write(room.folder, {"kim.py": FURTHER})
    assert "gradebook (marked).csv" in room.run(gradebook=book)[1]
    assert (room.out / "gradebook (marked).csv").read_text() == "edited"


ZOE = row(50, "Zoë ONeil", "Moodle", "11")


@pytest.mark.parametrize(
    ("book", "work", "reason"),
    [
        (with_grade("EX"), jane(50), "excused"),
        (with_grade("N/A"), jane(50), "not assigned"),
        (CANVAS, jane(None, status="grader_error"), "grader failed"),
        (with_grade(12), jane(0, status="ungradable"), "the 12 stays"),
        (CANVAS.replace("20.00", "0.00"), jane(100), "worth 0 points"),
        (MOODLE.replace("10.00", "0.00"), ZOE, "worth 0 points"),
        (MOODLE.replace("Yes", "No"), ZOE, "locked"),
        (GERMAN.replace("Ja", "Nein"), ZOE, "locked"),
        (MOODLE.replace("Submitted", "Draft (not submitted) - 2 days late"), ZOE, "draft"),
        (GERMAN.replace("Abgegeben", "Entwurf (nicht abgegeben)"), ZOE, "draft"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("10.00", '"No\nYes"'), ZOE, "scale"),
        (GERMAN.replace("10,00", '"1\n2\n3"').replace("4,00", "2"), ZOE, "scale"),
        (BLACKBOARD.replace("20 Score", "20 Letter"), row(50, "jd1"), "shows Letter"),
        (BLACKBOARD.replace("[Total Pts: 20 Score]", ""), row(50, "jd1"), "how many points"),
        (BRIGHTSPACE.replace("MaxPoints:20", ""), row(50, "jd1"), "how many points"),
    ],
)
def test_what_is_left_even_with_replace(book, work, reason, filled):
    text, outcome = filled(book, work, replace=True)
    assert outcome.count == 0 and reason in outcome.left[0] and text == filled(book)[0]


def test_a_zero_is_entered(filled):
    assert column_of(filled(CANVAS, jane(0, status="ungradable"))[0]) == {"101": "0"}


def test_two_scores_for_one_row_are_left_to_a_person(filled):
    rows = row(50, "jd1"), row(60, "0071")
    text, outcome = filled(CANVAS, *rows)
    assert not column_of(text) and "differ: jd1, 0071" in outcome.left[0]
    assert all(each.reasons for each in rows)


def test_a_missing_column_is_added_and_is_ours_once_imported(filled):
    text, outcome = filled(CANVAS.replace("Lab 3:", ""), jane(50))
    assert [cells[5:] for cells in csv.reader(io.StringIO(text))] == [[LAB], ["100"], ["50"]]
    assert outcome.added
    assert filled(text.replace(LAB, f"{LAB} (60)"), jane(70))[0].endswith(",70\n")


@pytest.mark.parametrize("title", ["lab03", "LAB 3", "Lab 3 - Q-learning", "Lab 3 TD control"])
def test_a_column_that_is_named_for_the_lab(title, filled):
    assert filled(CANVAS.replace("Lab 3: TD", title))[1].title == f"{title} (51)"


@pytest.mark.parametrize(
    "title",
    ["Pre-lab 3 quiz", "Prelab3", "Lab 3 quiz", "Lab 3: Report", "Lab 3b", "Lab 3.1", "Lab 3-4"],
)
@pytest.mark.parametrize("real", ["TD control", "Lab 3: TD"])
def test_no_column_is_filled_on_a_guess(title, real, filled):
    book = CANVAS.replace("Lab 3: TD", real).replace("Lab 2", title)
    with pytest.raises(UserError, match="--column"):
        filled(book)
    assert filled(book, column="td")[1].title == f"{real} (51)"


@pytest.mark.parametrize("column", ["Lab", "Lab 5", "SIS User ID", "Current Score"])
def test_column_must_name_one_assignment(column, filled):
    with pytest.raises(UserError, match="just one of these"):
        filled(CANVAS, column=column)


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (CANVAS, "utf-16", "CSV UTF-8"),
        ("", "utf-8", "not a gradebook"),
        (CANVAS.partition("\n")[0], "utf-8", "no students"),
        (MOODLE.partition("\n")[0], "utf-8", "no students"),
        ("a,b\n1,2\n", "utf-8", "not a gradebook"),
        (CANVAS.replace("20.00", "1.000"), "utf-8", "Row 3.*'1.000'"),
        (GERMAN.replace("10,00", "gut"), "utf-8", "on a scale"),
        (BLACKBOARD.replace("Lab 3", "TD"), "utf-8", "No column.*--column"),
        (BRIGHTSPACE.replace("Lab 3", "TD"), "utf-8", "No column.*--column"),
    ],
)
def test_what_cannot_be_read_is_named(text, encoding, message, filled):
    with pytest.raises(UserError, match=message):
        filled(text, encoding=encoding)


@given(st.text('=+-@;,"\t\r\n a1', min_size=1), st.sampled_from(",;\t"))
def test_no_cell_of_ours_is_a_formula(name, delimiter):
    text = grades_csv(load_lab(LAB), [row(1, name, "Canvas", name, name)])
    lines = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for line in lines for cell in line)
    assert len(text.splitlines()) == 2
