"""The similarity report. The classes are generated."""

import csv
import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from benchmarks.classes.disguises import ALL, disguised
from benchmarks.classes.students import generated_class
from benchmarks.similarity import WHOLE, class_with_copies, ours
from intake.handins import BLANK, LAB, SOLVED, notebook, write, zipped
from needs import need
from rlgrade.errors import UserError
from rlgrade.grading.grader import ungraded
from rlgrade.grading.key import load_lab
from rlgrade.staff.classroom.scoring import job
from rlgrade.staff.classroom.similarity import report, sources
from rlgrade.staff.classroom.similarity.functions import functions_of
from rlgrade.staff.classroom.similarity.pairs import MAX_PARTNERS, Comparison, Program

HONEST = [student.source for student in generated_class(LAB, 12, seed=1)]
OWN = HONEST[0]
COPY = disguised(OWN, ALL, random.Random(0))
MARKUP = "<img src=x onerror=alert(1)></code><script>alert(2)</script>"


def program(name, source, **rest):
    return Program(name, [("lab03.py", source)], **rest)


def features(source):
    return {f for function in functions_of([("", source)], set()) for f in function.features}


def listed(*programs):
    _, table, _ = report.compared(load_lab(LAB), [*programs, *sources.of_staff(LAB)])
    return [(row["a"], row["b"]) for row in csv.DictReader(table.splitlines())]


@pytest.fixture
def pairs(room, monkeypatch):
    """Adds files to the class and runs `grade`, but runs no submission. Returns the pairs."""
    monkeypatch.setattr(job, "grade", lambda lab, *_, **__: ungraded(lab, "Not run."))
    shutil.rmtree(room.folder)

    def run(files, **options):
        write(room.folder, files)
        room.run(**options)
        with (room.out / "similar.csv").open(encoding="utf-8", newline="") as file:
            head, *rows = csv.reader(file)
        assert head == ["a", "b", "similarity"]
        assert [row[2] for row in rows] == sorted((row[2] for row in rows), reverse=True)
        return {(a, b) for a, b, _ in rows}

    return run


def test_copies_of_finished_work_are_found_in_a_class_of_100():
    programs, copies = class_with_copies(LAB, 100, seed=1)
    found = ours(LAB, programs)
    whole = {pair for pair, kind in copies.items() if kind in WHOLE}
    # Someone who stopped after the short stubs has written too little to tell.
    finished = {p for p in whole if "TODO (train)" not in programs[max(p)].code[0][1]}
    assert len(finished) >= 10 and finished <= found
    assert len(found - copies.keys()) <= 1


@pytest.mark.parametrize("n", range(len(HONEST)))
def test_names_comments_and_layout_change_no_feature(n):
    hidden = disguised(HONEST[n], WHOLE["rename"] + WHOLE["comments"], random.Random(n))
    assert features(hidden) == features(HONEST[n])


def test_dead_code_changes_no_feature():
    plain = "def f(x):\n    y = x + 1\n{}    while 1:\n        return g(y)\n"
    dead = ["a = y * 2", "b = [a]", "b += b", "if False: y = 0", "if 1 > 2: return", "if x: pass"]
    assert features(plain.format("".join(f"    {line}\n" for line in dead))) == features(
        plain.format("")
    )
    assert features(plain.format("    y *= 2\n")) != features(plain.format(""))
    assert features(plain.format("").replace("g(y)", "g(y, y)")) != features(plain.format(""))


@given(st.lists(st.sampled_from([*"()[]:;=.,'\"\\#\n\t x1é\0\ud800", "def ", "if ", '"""'])))
def test_any_text_can_be_compared_and_shown(pieces):
    text = "".join(pieces)
    for function in functions_of([("", text)], set()):
        _, lines = report._listing(program("a", text), function, function.features, set())
        assert all(line in text.split("\n")[number - 1] for number, line, _ in lines)


def test_the_skeleton_and_a_few_textbook_lines_are_no_evidence():
    begun = BLANK.replace("raise NotImplementedError\n", "return self.Q[state].max()\n", 3)
    assert not listed(*(program(str(n), text) for n, text in enumerate([BLANK, begun] * 2)))


@pytest.mark.parametrize("fault", ["x = (1,\n", "def broken(:\n", "s = 'open\n", "!pip install\n"])
def test_a_syntax_error_hides_nothing(fault):
    assert listed(program("a", OWN), program("b", fault + COPY)) == [("a", "b")]


def test_a_crowd_that_copied_the_reference_is_all_listed_with_it():
    crowd = [program(str(n), SOLVED) for n in range(3 * MAX_PARTNERS)]
    found = listed(*crowd)
    assert {(each.name, "reference") for each in crowd} <= set(found)
    assert len(found) <= len(crowd) * (MAX_PARTNERS + 1)


def test_a_shared_mistake_counts_for_more_the_rarer_it_is():
    def evidence(makers):
        slip = [("train", "slip")]
        everyone = [
            program(str(n), text, mistakes=slip if n < makers else [])
            for n, text in enumerate(HONEST)
        ]
        return Comparison(everyone, BLANK).scores(0)[1][1]

    assert evidence(2) > evidence(6) > evidence(0)


def test_grade_lists_copies_in_notebooks_helpers_and_of_the_staff(pairs, room):
    alternate = sources.of_staff(LAB)[1]
    files = {
        "ann.py": OWN,
        "=bo.ipynb": notebook(COPY),
        "cy/lab03.py": HONEST[1],
        "di/lab03.py": "from tools import *",
        "di/tools.py": HONEST[1],
        "ed.py": disguised(SOLVED, ALL, random.Random(0)),
        "flo.py": alternate.code[0][1],
        "gus.py": HONEST[2],
    }
    expected = {("'=bo", "ann"), ("cy", "di"), ("ed", "reference"), ("flo", alternate.name)}
    assert pairs(files) == expected
    for path in (room.out / "ann").glob("*.*"):
        assert "=bo" not in path.read_text(encoding="utf-8")


def test_earlier_students_count_until_their_folder_is_removed(pairs, room, monkeypatch):
    assert pairs({"ann.py": OWN, "cy.py": HONEST[1]}) == set()
    shutil.rmtree(room.folder)
    assert pairs({"bo.py": COPY, "di.py": HONEST[2]}) == {("ann", "bo")}
    with monkeypatch.context() as patch:
        patch.delattr(report, "compared")  # nothing changed, so nothing is compared again
        assert pairs({}) == {("ann", "bo")}
    shutil.rmtree(room.out / "ann")
    assert pairs({}) == set()


def test_students_from_an_older_version_are_named_as_not_compared(pairs, room):
    pairs({"ann.py": OWN, "cy.py": HONEST[1]})
    shutil.rmtree(room.folder)
    shutil.rmtree(room.out / ".rlgrade/code")
    assert pairs({"bo.py": COPY, "di.py": HONEST[2]}) == set()
    page = (room.out / "similar.html").read_text(encoding="utf-8")
    assert "<bdi>ann</bdi>" in page.partition("Not compared")[2]


def test_teammates_are_never_a_pair(pairs):
    metadata = """
submission_1:
  :submitters:
  - {":name": Ann, ":sid": "1"}
  - {":name": Bo, ":sid": "2"}
submission_2:
  :submitters:
  - {":name": Cy, ":sid": "3"}
"""
    files = {"submission_1/lab03.py": OWN, "submission_2/lab03.py": COPY}
    assert pairs(files | {"submission_metadata.yml": metadata}) == {("Ann", "Cy"), ("Bo", "Cy")}


def test_earlier_terms_are_compared_with_the_class_only(pairs, room, tmp_path):
    canvas = {"old_1_9_lab03.py": OWN, "x_2_8_lab03.py": HONEST[3], "y_3_7_lab03.py": HONEST[3]}
    write(tmp_path, {"fall.zip": zipped(canvas), "spring/zed.py": HONEST[1], "spring/al.py": ""})
    terms = [tmp_path / "fall.zip", tmp_path / "spring"]
    found = pairs({"bo.py": COPY, "cy.py": HONEST[1]}, against=terms)
    assert found == {("bo", "fall.zip/old"), ("cy", "spring/zed")}
    write(tmp_path, {"notes/a.txt": "No code."})
    for wrong in (tmp_path / "missing", tmp_path / "notes", room.folder):
        with pytest.raises(UserError, match="--against"):
            room.run(against=[wrong])


def test_the_page_marks_matches_keeps_text_as_text_and_fits_a_phone(pairs, room):
    name = "<b>" + "o" * 60
    shouting = OWN.replace("\n        ", f"  # {MARKUP}\n        ")
    pairs({"ann.py": shouting, f"{name}.py": COPY})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=need("chromium")).new_page()
        trouble = []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda r: r.is_navigation_request() or trouble.append(r))
        page.goto((room.out / "report.html").as_uri())
        page.get_by_text("Similar work (1)").click()
        assert name in page.locator("h2").inner_text()
        assert MARKUP in page.locator("mark", has_text="onerror").first.inner_text()
        assert page.locator("img, script").count() == 0
        for media, width, beside in (
            ("screen", 1200, True),
            ("screen", 360, False),
            ("print", 680, True),
        ):
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            left, right = (page.locator(".sides > div").nth(n).bounding_box() for n in (0, 1))
            assert (left["y"] == right["y"]) == beside
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert not trouble
