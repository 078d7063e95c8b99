"""`rlgrade grade` from end to end: one awkward class, its files, and its report in a browser."""

import io
import json
from types import SimpleNamespace

import pytest
from matplotlib.image import imread

from intake.handins import (
    BEGUN,
    BEGUN_SCORE,
    BLANK,
    FURTHER,
    FURTHER_SCORE,
    LAB,
    QUESTIONS,
    SOLVED,
    grades,
    notebook,
    run_grade,
    scores,
    write,
    zipped,
)
from rlgrade.authoring.example import answered
from rlgrade.authoring.mistakes import known_mistakes

MARKUP = "<img src=x onerror=alert(1)>"
SHOUTS = f"{MARKUP}</pre><script>alert(2)</script>\x1b[2J[bold]"
MISTAKE = next(each for each in known_mistakes(LAB) if each.question == QUESTIONS[0].id)
MISTAKEN = answered(MISTAKE.apply(SOLVED), [MISTAKE.question])
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="alert(1)">
<script>alert(2)</script><rect width="40" height="30" fill="red"/></svg>"""
PAGE = f"""<meta http-equiv="refresh" content="0; url=gone.html"><body onload="alert(1)">
<p>Kim's notes</p><script>alert(2)</script><img id="plot" src="figs/a%20plot.svg">
<a href="javascript:alert(3)">link</a><iframe srcdoc="<script>alert(4)</script>"></iframe>{SVG}"""
CLASS = {
    "kim/lab03.py": "from my_agents import *\nfrom my_agents import np",
    "kim/my_agents.py": FURTHER,
    "kim/numpy.py": "raise SystemExit",
    "kim/conftest.py": "raise SystemExit",
    "kim/assignments/__init__.py": "raise SystemExit",
    "kim/answers.md": "Kim's own answer",
    "kim/Kim report.pdf": "%PDF kim",
    "李明.zip": zipped({"work/lab03.ipynb": notebook("%matplotlib inline", BEGUN)}),
    "lee.py": MISTAKEN,
    "max.py": MISTAKEN + "# again",
    "=1+1.py": BLANK,
    "grades.csv/lab03.py": BLANK,
    f"{MARKUP} #?%/lab03.py": BEGUN + f"raise ValueError({SHOUTS!r})  # {SHOUTS}",
    f"{MARKUP} #?%/answers.md": SHOUTS,
    f"{MARKUP} #?%/\x1b[2Jlab03.zip": "corrupt",
    "kim/figs/a plot.svg": SVG,
    "kim/notes.html": PAGE,
    "kim/notes.xhtml": PAGE,
    "ned/answers.md": "Ned forgot the code",
}
BOOK = "Student,ID,SIS Login ID,Lab 3 (7)\nPoints Possible,,,50\nKim,01,kim,\nOla,02,ola,3\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    top = write(tmp_path_factory.mktemp("run"), {"book.csv": BOOK})
    folder, out = write(top / "class", CLASS), top / "out"
    printed = run_grade(folder, out, "--jobs", 2, "--gradebook", top / "book.csv")
    return SimpleNamespace(top=top, out=out, printed=printed)


def test_every_entry_has_a_row_with_its_score(run):
    found = scores(run.out)
    assert found.pop("lee") == found.pop("max") < BEGUN_SCORE
    assert found == {
        "kim": FURTHER_SCORE,
        "李明": BEGUN_SCORE,
        "'=1+1": 0,
        "grades.csv (2)": 0,
        f"{MARKUP} #?%": BEGUN_SCORE,
        "ned": 0,
    }


def test_the_columns(run):
    rows = grades(run.out)
    fixed = ["student", "score", "max_score", "status", *(question.id for question in QUESTIONS)]
    assert list(rows["kim"])[: len(fixed)] == fixed
    assert [rows["kim"][column] for column in fixed[2:5]] == ["100", "graded", f"{BEGUN_SCORE:g}"]
    assert rows["lee"]["mistakes"] == MISTAKE.id
    assert rows["ned"]["status"] == "ungradable" and "No lab file" in rows["ned"]["problem"]


def test_each_student_has_results_and_feedback(run):
    for student, score in scores(run.out).items():
        results = json.loads((run.out / student.lstrip("'") / "results.json").read_bytes())
        assert results["score"] == score
    assert "Likely cause" in (run.out / "lee/feedback.txt").read_text(encoding="utf-8")
    assert "No lab file" in (run.out / "ned/feedback.txt").read_text(encoding="utf-8")


def test_written_work_is_kept_even_without_code(run):
    assert (run.out / "kim/by_hand/answers.md").read_text() == "Kim's own answer"
    assert (run.out / "kim/by_hand/Kim report.pdf").read_text() == "%PDF kim"
    assert (run.out / "ned/by_hand/answers.md").read_text() == "Ned forgot the code"


def test_no_input_is_changed(run):
    files = [path for path in (run.top / "class").rglob("*") if path.is_file()]
    assert len(files) == len(CLASS) and (run.top / "book.csv").read_text() == BOOK


def test_the_gradebook(run):
    expected = BOOK.replace("kim,", f"kim,{FURTHER_SCORE / 2:g}").replace("Ola,02,ola,3\n", "")
    assert (run.out / "gradebook.csv").read_text() == expected
    assert "Did not submit (1)\n  Ola (02)" in run.printed and "Did not match" in run.printed


def test_the_terminal_gets_no_control_characters(run):
    assert "\x1b" not in run.printed and "[2Jlab03.zip" in run.printed


def test_a_students_folder_holds_nothing_of_the_others(run):
    text = "".join(path.read_text(encoding="utf-8") for path in (run.out / "lee").iterdir())
    assert not any(other in text for other in ("kim", "Kim", "李明", "Ned"))


@pytest.fixture
def page(browser, run):
    """The class's report. No page may then complain, open a dialog, or load anything but a page."""
    page, trouble = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r))
    page.goto((run.out / "report.html").as_uri())
    yield page
    page.close()
    assert not trouble


def test_the_report_sums_the_class_up(page):
    assert sum(int(n or 0) for n in page.locator("#distribution b").all_inner_texts()) == 7
    assert page.locator("#questions tbody tr").count() == len(QUESTIONS)
    assert f"2 × {MISTAKE.id}" in page.locator("#mistakes h3").first.inner_text()
    assert page.locator("#mistakes a").all_inner_texts() == ["lee", "max"]
    assert "No lab file" in page.locator("#attention tr", has_text="ned").last.inner_text()
    assert "Ola (02)" in page.locator("#gradebook").inner_text()


def test_the_table_sorts_and_filters(page, run):
    for reverse in (False, True):
        page.get_by_role("button", name="Score").click()
        shown = page.locator("#students tbody td:nth-child(2)").all_inner_texts()
        assert list(map(float, shown)) == sorted(scores(run.out).values(), reverse=reverse)
    page.get_by_role("searchbox").fill(MISTAKE.id)
    assert sorted(page.locator("#students tbody th:visible").all_inner_texts()) == ["lee", "max"]


def test_the_table_leads_to_code_and_written_work(page):
    kim = page.locator("#students tr", has_text="Kim report.pdf")
    assert kim.get_by_text("Kim report.pdf").get_attribute("href").endswith("/Kim%20report.pdf")
    kim.get_by_text("code").click()
    page.locator(".listing").last.wait_for()
    page.wait_for_load_state()
    text = page.locator("body").inner_text()
    assert "Kim's own answer" in text and "from my_agents" in text and "class Agent" in text


@pytest.mark.parametrize("name", ["notes.html", "notes.xhtml.html", "figs/a plot.svg"])
def test_kept_pages_and_drawings_show_and_run_nothing(browser, run, name):
    page, dialogs = browser.new_page(), []
    page.on("dialog", lambda dialog: dialogs.append(dialog.message) or dialog.dismiss())
    address = (run.out / "kim/by_hand" / name).as_uri()
    page.goto(address)
    if name.endswith(".html"):
        page.get_by_text("link").click()
        assert "Kim's notes" in page.locator("body").inner_text()
    red = (imread(io.BytesIO(page.screenshot()))[..., :3] == (1, 0, 0)).all(axis=2)
    assert red.sum() >= 39 * 29 and page.url == address and not dialogs
    page.close()


def test_a_students_text_stays_text(page):
    page.locator("#students a", has_text=MARKUP).click()
    assert page.locator("h1").inner_text() == f"{MARKUP} #?%"
    assert page.locator("body").inner_text().count("<script>alert(2)</script>") == 4
    assert page.locator("[onerror], img:not([src^='data:'])").count() == 0
    assert page.locator("script").count() == 1  # our own
