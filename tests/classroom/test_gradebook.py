"""Filling in a platform's gradebook, as exported or as a spreadsheet saved it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.handins import LAB
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.matching import fill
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


def row(score, name="x", platform="", id="", email="", status="graded"):
    student = Student(name, platform, id, email)
    folder = StudentFolder(student, Entry((student,), name, list), name, name)
    points = {question.id: 0 for question in load_lab(LAB).questions}
    return Row(folder, status, score, points, {}, [], [], name, [], [], True, False)


@pytest.fixture
def filled(tmp_path):
    def run(text, *rows, column=None, encoding="utf-8"):
        path = tmp_path / "book.csv"
        path.write_bytes(text.encode(encoding))
        book = Gradebook.read(path, load_lab(LAB), column)
        outcome = fill(book, rows, 100)
        return book.sheet.to_bytes().decode(encoding), outcome

    return run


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


@pytest.mark.parametrize("how", SAVED)
def test_canvas_gets_scaled_grades_and_no_other_change(how, filled):
    text, outcome = filled(SAVED[how](CANVAS), row(87.5, "doejane", "Canvas", "101"))
    assert text == SAVED[how](CANVAS.replace("9.50,,", "9.50,17.5,"))
    assert outcome.missing == ["Doe, Jane (102)", "Müller, Zoë (0103)"]


@pytest.mark.parametrize("how", SAVED)
def test_moodle(how, filled):
    text, outcome = filled(SAVED[how](MOODLE), row(87.5, "Zoë", "Moodle", "11"))
    assert text == SAVED[how](MOODLE.replace("Submitted,,", "Submitted,8.75,"))
    assert [line[:2] for line in outcome.missing] == ["李明"]


@pytest.mark.parametrize("end", ["", "  \n"])
def test_a_translated_worksheet(end, filled):
    text, outcome = filled(
        GERMAN + end, row(87.5, "Zoë", "Moodle", "11"), row(1, "Max", "Moodle", "1")
    )
    assert text == GERMAN.replace("Abgegeben;;", "Abgegeben;8,75;") + end
    assert outcome.unmatched == ["Max"] and outcome.missing == ["李明 (li@example.edu)"]


def test_grades_are_scaled_even_if_the_points_row_has_lost_its_label(filled):
    book = CANVAS.replace("Points Possible", "")
    assert filled(book, row(50, "jd1"))[0] == book.replace("9.50,,", "9.50,10,")


def test_other_encodings_pass_through(filled):
    text, _ = filled(CANVAS, row(100, "z", "Canvas", "103"), encoding="cp1252")
    assert text == CANVAS.replace("12.00", "20")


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
    text, outcome = filled(CANVAS, row(5, *student))
    given = [cells[3] for cells in csv.reader(io.StringIO(text)) if cells[6] == "1"]
    assert given == ([line] if line else []) and len(outcome.unmatched) == (not line)


def test_a_group_member_without_a_student_number_is_matched_by_email(filled):
    text, _ = filled(MOODLE, row(50, "Li", "Gradescope", "", "LI@example.edu"))
    assert "No submission,5," in text


def test_no_grade_is_wiped(filled):
    book = CANVAS.replace("9.50,,", "9.50,EX,")
    text, outcome = filled(
        book,
        row(50, "a", "Canvas", "101"),
        row(None, "b", "Canvas", "102", status="grader_error"),
        row(0, "c", "Canvas", "103", status="ungradable"),
    )
    assert text == book and len(outcome.left) == 3 and not outcome.missing


def test_a_zero_is_entered_and_a_regrade_is_listed(filled):
    rows = row(0, "b", "Canvas", "102", status="ungradable"), row(70, "c", "Canvas", "103")
    text, outcome = filled(CANVAS, *rows)
    assert text == CANVAS.replace("=1+1,,", "=1+1,0,").replace("12.00", "14")
    assert outcome.replaced == ["Müller, Zoë (0103): 12.00 -> 14"]


def test_two_scores_for_one_row_are_left_to_a_person(filled):
    text, outcome = filled(CANVAS, row(50, "jd1"), row(60, "0071"))
    assert text == CANVAS and "differ: jd1, 0071" in outcome.left[0]


def test_a_missing_column_is_added_and_no_other_labs_is_taken(filled):
    text, outcome = filled(CANVAS.replace("Lab 3:", ""), row(50, "a", "Canvas", "101"))
    assert [cells[9] for cells in csv.reader(io.StringIO(text))] == [LAB, "", "100", "50", "", ""]
    assert outcome.added
    assert filled(text, row(50, "a", "Canvas", "101"))[0] == text


def test_column_settles_a_doubt(filled):
    book = CANVAS.replace("Lab 2", "Lab03 report")
    with pytest.raises(UserError, match="More than one column.*--column"):
        filled(book)
    assert "9.50,20," in filled(book, row(100, "jd1"), column="td")[0]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (CANVAS, "utf-16", "CSV UTF-8"),
        ("", "utf-8", "neither a Canvas gradebook nor"),
        (CANVAS.partition("\n")[0], "utf-8", "no students"),
        ("a,b\n1,2\n", "utf-8", "neither a Canvas gradebook nor"),
        (CANVAS.replace("20.00", "1.000"), "utf-8", "Row 3.*'1.000'"),
        (MOODLE.replace("Maximum Grade", "Scale"), "utf-8", "on a scale"),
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
