"""The class report and the students' pages, opened as files in a real browser."""

import base64
import io
import json
import re

import pytest
from matplotlib.figure import Figure

from intake.handins import BLANK, LAB, QUESTIONS, SOLVED, notebook, run_grade, write
from rlgrade.authoring.example import answered
from rlgrade.grading.key import load
from rlgrade.staff.classroom.pages import code, prose
from rlgrade.staff.classroom.storage.store import Store

IDS = [question.id for question in QUESTIONS]
FIRST = IDS[: IDS.index("td_update") + 2]
RIGHT = "self.Q[state, action] += alpha * (target - self.Q[state, action])"


def slip(line, questions=FIRST):
    """Mistakes that are too odd to have a name."""
    assert RIGHT in SOLVED
    return answered(SOLVED.replace(RIGHT, line), questions)


def picture(format="png"):
    figure, data = Figure((3, 2)), io.BytesIO()
    figure.subplots().plot([1, 3, 2])
    figure.savefig(data, format=format)
    return data.getvalue()


ODD = RIGHT + " * 0.37"
ALIKE = "self.Q[state, action] -= 0.37 * alpha * (self.Q[state, action] - target)"
OTHER = RIGHT + " * 0.41"
GAMMAS = re.findall(r'"gamma": ([\d.]+)', json.dumps(load(LAB, hidden=False).public["td_update"]))
ANSWERS = r"""## Q1
The target is $r + \gamma \max_a Q(s', a)$.

| Method | Return |
| --- | ---: |
| SARSA | -27 |

![The curve](results/curve.png)
"""
PLOT = {"data": {"image/png": base64.b64encode(picture()).decode()}}
CELLS = [
    {"cell_type": "markdown", "source": "## Question 2\nIt keeps *away*."},
    {"cell_type": "code", "source": "x = 1", "outputs": [PLOT]},
]
CLASS = {
    "José Müller/lab03.py": slip(ODD),
    "José Müller/answers.md": ANSWERS,
    "José Müller/results/curve.png": picture(),
    "Łukasz/lab03.ipynb": json.dumps({"cells": CELLS + json.loads(notebook(slip(ALIKE)))["cells"]}),
    "Øystein/lab03.py": "from agents import *",
    "Øystein/agents.py": slip(OTHER),
    "Zoë Brown/lab03.py": BLANK,
    "Zoë Brown/report.pdf": picture("pdf"),
    "Ada/lab03.py": slip(
        "self.Q[state, action] += nothing", [q.id for q in QUESTIONS if not q.optional]
    ),
    "Bo/lab03.py": "\n\n" + slip("self.Q[state, action] = alpha * nothing"),
    "Cy/lab03.py": slip(f"{RIGHT} if self.gamma in [1, {', '.join(GAMMAS)}] else 0"),
}
NAMES = "#students tbody th:visible"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    top = tmp_path_factory.mktemp("pages")
    run_grade(write(top / "class", CLASS), top / "out", "--jobs", 2)
    return top / "out"


@pytest.fixture
def page(browser, out):
    page, trouble = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r))
    page.goto((out / "report.html").as_uri())
    yield page
    page.close()
    assert not trouble


def open_student(page, name):
    page.locator("#students th a", has_text=name).click()
    page.wait_for_load_state()


def test_the_same_wrong_results_or_crash_make_one_group(page, out):
    groups = {
        tuple(group.locator("a").all_inner_texts()): group
        for group in page.locator(".group[id^='td_update/']").all()
    }
    assert groups.keys() == {("José Müller", "Łukasz"), ("Øystein",), ("Ada", "Bo"), ("Cy",)}
    assert "nothing" in groups["Ada", "Bo"].locator(".example").inner_text()
    stored = {row.folder.name: row.groups for row in Store(out, LAB).earlier_rows()}
    assert groups["Ada", "Bo"].get_attribute("id") in [group.id for group in stored["Bo"]]
    groups["Ada", "Bo"].get_by_text("Bo", exact=True).click()
    assert "nothing" in page.locator(":target").inner_text()


@pytest.mark.parametrize(("name", "line"), [("José", ODD), ("Łukasz", ALIKE), ("Øystein", OTHER)])
def test_a_traced_line_leads_to_its_place_in_the_code(page, name, line):
    open_student(page, name)
    assert page.locator(".cause").count() == 1
    assert "`" not in page.locator(".cause").text_content()
    traced = page.locator(".trace > div", has_text=line)
    assert "should be" in traced.inner_text()
    traced.locator("a").click()
    assert page.locator("mark:target").inner_text().strip() == line
    assert page.locator("mark:target .c-mf").count() == 1


def test_what_follows_from_a_cause_is_folded_under_it(page):
    open_student(page, "Ada")
    lost = 100 - float(page.locator(".figures b").first.inner_text().split()[0])
    assert page.locator(".cause > summary b").all_inner_texts() == [f"−{lost:g}"]
    assert page.locator(".carried b").inner_text().startswith("+")
    follower = page.locator(".cause li", has_text="taxi").first
    assert not follower.is_visible()
    page.locator(".cause details summary").last.click()
    assert follower.is_visible()


def test_written_work_is_shown_as_it_was_meant(page):
    for name, id in (("Łukasz", "written_2"), ("José", "written_1")):
        open_student(page, name)
        own = page.locator(f"#{id} .own")
        assert own.locator("img").evaluate("img => img.naturalWidth") == 300
        assert "Blank" in page.locator("#written_3").inner_text()
        if name == "José":
            assert own.locator("math msub").is_visible() and own.locator("td").count() == 2
        page.go_back()
    assert "still blank: 2, 3" in page.locator("#attention tr", has_text="José").inner_text()


def test_a_pdf_is_opened_only_when_it_is_unfolded(browser, out):
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((out / "Zoë Brown/feedback.html").as_uri())
    assert len(asked) == 1
    with page.expect_request("**/report.pdf"):
        page.get_by_text("Show it here").click()
    page.close()


@pytest.mark.parametrize("way", ["button", "link"])
def test_the_table_is_as_it_was_on_coming_back(page, way):
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    page.get_by_role("searchbox").fill("e")
    before = page.locator(NAMES).all_inner_texts()
    open_student(page, "José")
    if way == "button":
        page.go_back()
    else:
        page.get_by_text("Class report").click()
    page.wait_for_load_state()
    assert page.locator(NAMES).all_inner_texts() == before and len(before) == 3
    assert page.get_by_role("searchbox").input_value() == "e"


def test_a_student_sees_no_link_to_the_report(page, out):
    page.goto((out / "Bo/feedback.html").as_uri())
    assert not page.get_by_text("Class report").is_visible()


def test_names_are_sorted_and_found_as_people_type_them(page):
    assert page.locator(NAMES).all_inner_texts()[-3:] == ["Łukasz", "Øystein", "Zoë Brown"]
    for typed, found in {
        "jose muller": ["José Müller"],
        "Brown, Zoë": ["Zoë Brown"],
        "lukasz": ["Łukasz"],
        "oystein": ["Øystein"],
        IDS[0]: ["Zoë Brown"],
        "hidden": ["Cy"],
        "late": [],
    }.items():
        page.get_by_role("searchbox").fill(typed)
        assert page.locator(NAMES).all_inner_texts() == found
    assert "No student matches" in page.locator("output").inner_text()


def test_the_header_stays_in_sight(page):
    page.set_viewport_size({"width": 900, "height": 260})
    page.locator("#students tbody tr").last.scroll_into_view_if_needed()
    frame = page.locator("#students .scroll")
    assert frame.evaluate("frame => frame.scrollTop") > 0
    header = page.locator("#students thead th").last
    assert header.bounding_box()["y"] == pytest.approx(frame.bounding_box()["y"], abs=1)
    assert header.locator("small").inner_text() == f"{QUESTIONS[-1].points:g}"


@pytest.mark.parametrize("name", ["report.html", "José Müller/feedback.html"])
def test_a_phone_and_paper_lose_nothing(page, out, name):
    page.goto((out / name).as_uri())
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_viewport_size({"width": 688, "height": 1000})  # A4, less its margins
    page.emulate_media(media="print")
    cut_off = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert page.locator("html, .scroll, pre, .listing").evaluate_all(cut_off) == 0
    assert page.locator("details li").evaluate_all("all => all.every(e => e.checkVisibility())")
    assert page.evaluate("getComputedStyle(document.body).printColorAdjust") == "exact"


@pytest.mark.parametrize(
    "source", [SOLVED, '\n\nx = """\ndef f():\n"""\n\n', "def f(:\n'''<b>", ""]
)
def test_highlighting_keeps_every_line(source):
    lines = [line.striptags().split() for line in code.highlighted(source)]
    assert lines == [line.split() for line in source.split("\n")]


def test_a_grid_keeps_its_shape_and_a_sentence_wraps():
    html = prose.blocks("`Q` is <wrong>\nyours     optimal\n> > v     > > >")
    assert "<code>Q</code> is &lt;wrong&gt;</p><pre>yours     optimal\n" in html
