"""`rlgrade mark` as a TA uses it in a real browser, and `rlgrade merge`."""

import csv
import http.client
import io
import json
import shutil
import signal
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from playwright.sync_api import expect

from intake.handins import BLANK, LAB, QUESTIONS, grades, run_grade, write
from rlgrade import course
from rlgrade.staff.classroom.marking import rubric
from rlgrade.staff.classroom.marking.api import MarkingApi, Refused
from rlgrade.staff.classroom.marking.marks import Mark
from rlgrade.staff.classroom.marking.server import Server
from rlgrade.staff.classroom.term import decisions
from rlgrade.staff.classroom.term.command import applied
from rlgrade.staff.classroom.term.decisions import Decision
from rlgrade.staff.commands.merge import merge

pytestmark = pytest.mark.needs("confinement")


def picture(format):
    figure, data = Figure((2, 1)), io.BytesIO()
    figure.savefig(data, format=format)
    return data.getvalue()


Q1 = "written_1"
DROP = f"[labs.lab03]\ndrop = {[question.id for question in QUESTIONS[1:]]}\n"
WRONG = BLANK.replace("raise NotImplementedError", "return 7  #")
SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
WORK = {  # Ann and Bo are a team
    "submission_1/answers.md": "## 1.\nThe target takes the **best** action.\n## 2.\nTwo tables.",
    "submission_2/answers.md": f"## 1.\nBy Kim Lee. ![Kim Lee](KimLee.png) ![](lee_2.png) {SCRIPT}",
    "submission_2/KimLee.png": picture("png"),
    "submission_3/Zoe Brown.pdf": picture("pdf"),
    "submission_3/answers.html": f"<p>Typed online</p>{SCRIPT}",
}
TEAMS = [["Ann Roy", "Bo Li"], ["Kim Lee"], ["Zoe Brown"], ["Cy Poe"], ["Di Fox"]]
EMAILS = {name: f"{name.split()[0].lower()}@example.edu" for team in TEAMS for name in team}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """`plain` has no written points, and `weighted` has 4 for each question."""
    top, files, about = tmp_path_factory.mktemp("marking"), dict(WORK), {}
    for n, team in enumerate(TEAMS, 1):
        files[f"submission_{n}/lab03.py"] = WRONG if n < 3 else BLANK
        people = [{":name": name, ":email": EMAILS[name]} for name in team]
        about[f"submission_{n}"] = {":submitters": people}
    write(top / "class", files | {"submission_metadata.yml": json.dumps(about)})
    write(top, {"plain.toml": DROP, "weighted.toml": DROP + "written = 20"})
    write(top, {"book.csv": "Email,Lab 3\n" + "".join(f"{e},\n" for e in EMAILS.values())})
    for name in ("plain", "weighted"):
        run_grade(top / "class", top / name, "--course", top / f"{name}.toml", "--jobs", 1)
    return top


@pytest.fixture
def out(graded, tmp_path, monkeypatch):
    monkeypatch.setattr(course, "_followed", course.settings())
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(graded / "weighted", tmp_path / "out")


def api_of(out):
    return MarkingApi(out, None, partial(applied, out, None, None, None, False))


@pytest.fixture
def server(out):
    with Server(api_of(out)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def marks(out, what=Q1):
    return {d.student: d.value for d in decisions.read(out) if d.what == what}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def visit(page, name):
    page.locator(f'#strip [title*="{name}"]').click()
    expect(page.locator("#who")).to_contain_text(name)


def give(api, name, what=Q1, **change):
    units = api.handle("view", {"tab": what, "hide": False})["units"]
    (unit,) = (unit for unit in units if name in unit["names"])
    where = {key: unit[key] for key in ("students", "what", "group", "version")}
    return api.handle("save", where | {"change": change})


def test_from_the_first_answer_to_the_gradebook(graded, out, page):
    command = [Path(sys.executable).with_name("rlgrade"), "mark", out, "--no-open"]
    command += ["--gradebook", graded / "book.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(process.stdout.readline().split()[-1])
            expect(page.locator("#who")).to_have_text("2 blank answers")
            expect(page.locator("#model")).to_contain_text("Q-learning's target takes the best")
            assert "token" not in page.url and not page.context.cookies()
            press(page, "0", "Enter", "1", "3", "c")  # with no pause between the keys
            page.keyboard.type("Say 2 more things; - why?")
            press(page, "Enter", "1", "a", "Enter", "1", "2", "3")
            saved(page)
            assert len(marks(out)) == 6 and marks(out)["Ann Roy"] == marks(out)["Bo Li"]
            assert sorted(set(marks(out).values())) == ["0", "1.4", "2.6", "4"]
            commented = {d.value for d in decisions.read(out) if d.comment.endswith("; - why?")}
            assert commented == {"1.4", "2.6"}

            page.click("#edit")
            page.locator("#rubric input").first.fill("1")
            page.click("#edit")
            expect(page.locator("#points")).to_have_value("3.6")
            assert sorted(set(marks(out).values())) == ["0", "1", "2.2", "3.6"]
            press(page, "Enter")
            expect(page.locator("#top h1")).to_contain_text("2. Double")
            expect(page.locator("#message")).to_contain_text("Entered in gradebook.csv")
            assert {n: row["written"] for n, row in grades(out).items()} == marks(out)

            page.click("nav >> text=Overrides")
            page.select_option("#student", label="Cy Poe")
            page.get_by_label("Points for Final grade").fill("55")
            press(page, "Tab")
            saved(page)
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Gradebook:" in process.stdout.read()
    with (out / "gradebook.csv").open(newline="") as file:
        book = {row["Email"]: float(row["Lab 3"]) for row in csv.DictReader(file)}
    assert book == {EMAILS[name]: float(row["score"]) for name, row in grades(out).items()}
    assert book["cy@example.edu"] == 55
    assert book["zoe@example.edu"] == float(marks(out)["Zoe Brown"]) > 0
    assert rubric.shipped(LAB, Q1)["item1"].share == 0.35


def test_back_and_reload_on_a_phone(server, out, page):
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto(server.url)
    visit(page, "Kim Lee")
    page.click("text=Says that both routes")
    visit(page, "Ann Roy")
    page.click("nav >> text=Mistakes")
    page.go_back()
    expect(page.locator("#answer strong")).to_have_text("best")
    page.go_back()
    page.reload()
    expect(page.locator("#who")).to_have_text("Kim Lee")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("both routes")
    expect(page.locator("#next")).to_be_in_viewport()
    fits = "document.documentElement.scrollWidth <= 390"
    assert page.evaluate(fits)
    press(page, "o")
    expect(page.locator(".override")).to_have_count(2)
    assert page.evaluate(fits)


def test_hidden_names_reach_no_browser_and_nothing_of_a_student_runs(server, page):
    replies = []
    page.on("response", lambda reply: reply.request.method == "POST" and replies.append(reply))
    page.goto(f"{server.url}&hide=1")
    expect(page.locator("#answer")).to_contain_text("Student")
    seen = ""
    for _ in range(3):
        press(page, "ArrowRight")
        page.wait_for_selector("#answer > *")
        seen += page.inner_text("#answer")
        if "may be in a file" in page.inner_text("#answer"):
            expect(page.locator("#answer iframe[src^='blob:']")).to_be_visible()
            inside = page.frame_locator("iframe[sandbox='']")
            expect(inside.locator("body")).to_contain_text("Typed online")
            with page.expect_download() as download:
                page.locator("summary", has_text=".pdf").get_by_text("Download").click()
            assert download.value.suggested_filename.startswith("File ")
            assert Path(download.value.path()).read_bytes() == WORK["submission_3/Zoe Brown.pdf"]
    assert "By [name]." in seen and "may be in a file" in seen and "cannot be shown" in seen
    press(page, "o")
    page.click("nav >> text=Mistakes")
    expect(page.locator(".group").first).to_contain_text("Student")
    sent = "".join(r.text() for r in replies if not r.url.endswith("/file"))
    assert "data:image/png" in sent
    for name in EMAILS:
        assert name not in sent and name.replace(" ", "") not in sent
    assert "example.edu" not in sent and page.evaluate("window.ran") is None


def test_a_comment_for_all_with_one_mistake(server, out, page):
    decisions.put(out, [Decision("Kim Lee", "comment", comment="See me")])
    page.goto(server.url)
    page.click("nav >> text=Mistakes")
    page.locator(".group textarea").first.press_sequentially("Not 7")
    saved(page)
    page.click("#update")
    expect(page.locator("#message")).to_contain_text("up to date")
    told = {name: (out / name / "feedback.txt").read_text(encoding="utf-8") for name in EMAILS}
    assert {name for name in told if "Not 7" in told[name]} == {"Ann Roy", "Bo Li", "Kim Lee"}
    assert "See me" in told["Kim Lee"]


def test_a_spreadsheet_at_the_same_time_loses_nothing(server, out, page):
    path = out / "decisions.csv"
    page.goto(server.url)
    visit(page, "Kim Lee")
    old = "student;what;value;comment;mine\nLee, Kim;written_1;2,5;;x\nCy Poe;add;1,5;;\n"
    path.write_text(old)
    press(page, "1")
    expect(page.locator("#message")).to_contain_text("Theirs is kept")
    expect(page.locator("#points")).to_have_value("2.5")

    path.write_text("not a table")
    press(page, "2")
    expect(page.locator("#message")).to_contain_text("Not saved yet")
    path.write_text(old)
    saved(page)
    assert "Lee, Kim;written_1;1,4;;x;item2;4\nCy Poe;add;1,5" in path.read_text()

    path.write_text(old + "Di Fox;add;2;;\n")  # it still had the old file open
    page.reload()
    page.click("#restore")
    expect(page.locator("#points")).to_have_value("1.4")
    expect(page.locator("#lost")).to_be_hidden()
    assert marks(out, "add") == {"Cy Poe": "1,5", "Di Fox": "2"}


def test_marks_take_their_value_once_written_points_are_set(graded, out, tmp_path):
    plain = shutil.copytree(graded / "plain", tmp_path / "plain")
    api = api_of(plain)
    assert api.view(Q1, False)["in_percent"]
    give(api, "Kim Lee", items=["item1", "item3"], comment="Nearly")
    api.update()
    assert grades(plain)["Kim Lee"]["written"] == "0"
    assert "Nearly" in (plain / "Kim Lee/feedback.txt").read_text(encoding="utf-8")
    run_grade(graded / "class", plain, "--course", graded / "weighted.toml", "--jobs", 1)
    assert grades(plain)["Kim Lee"]["written"] == "2.6"
    assert give(api, "Kim Lee", comment="")["points"] == 2.6  # the open page follows too


def test_a_mark_about_earlier_work_says_so(graded, out, tmp_path):
    api, resubmitted = api_of(out), shutil.copytree(graded / "class", tmp_path / "class")
    give(api, "Cy Poe", points="0")
    write(resubmitted, {"submission_4/answers.md": "## 1.\nAt last."})
    run_grade(resubmitted, out, "--course", graded / "weighted.toml", "--jobs", 1)
    units = api.handle("view", {"tab": Q1, "hide": False})["units"]
    assert [unit["names"] for unit in units if unit["resubmitted"]] == [["Cy Poe"]]


@pytest.mark.parametrize("points", ["4.5", "-1", "=1+1", "nan"])
def test_bad_points_are_refused(out, points):
    with pytest.raises(Refused):
        give(api_of(out), "Kim Lee", points=points)
    assert not marks(out)


def test_a_lab_with_no_rubric_gets_a_plain_one(out, monkeypatch, tmp_path):
    api = api_of(out)
    monkeypatch.setattr(course, "secret_folder", lambda _: tmp_path)
    assert give(api, "Kim Lee", items=["half"])["points"] == 2


@pytest.mark.parametrize("lab", course.originals())
def test_a_shipped_rubric_adds_up_to_full_marks(lab):
    for question in course.written_questions(lab):
        if (items := rubric.shipped(lab, question)) != rubric.PLAIN:
            assert sum(item.share for item in items.values()) == pytest.approx(1), question


@given(st.lists(st.floats(-1, 1), min_size=2, max_size=8), st.sampled_from([3.33, 4, 100]))
def test_no_rounding_gathers_as_an_item_changes(shares, worth):
    rubrics = [{"a": rubric.Item("a", x), "b": rubric.Item("b", 0.35)} for x in [0, *shares]]
    mark = Mark(f"{0.35 * worth:.2f}", items="a b", out_of=str(worth))
    for old, new in zip(rubrics, rubrics[1:], strict=False):
        mark = mark.rescored(old, new, worth)
    assert mark.points(worth) == pytest.approx(worth * rubric.share(new, "ab"), abs=0.0051)


def test_two_tas_in_one_folder(out):
    def work(what):
        api = api_of(out)
        for name in ("Ann Roy", "Kim Lee", "Zoe Brown"):
            give(api, name, what, points="3")

    threads = [threading.Thread(target=work, args=[what]) for what in (Q1, "written_2")]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert len(marks(out)) == 4 and len(marks(out, "written_2")) == 6


def test_two_copies_merge_and_conflicts_are_named(out, tmp_path, capsys):
    copy = shutil.copytree(out, tmp_path / "copy")
    ours, theirs = api_of(out), api_of(copy)
    give(ours, "Kim Lee", items=["item1"])
    give(ours, "Zoe Brown", points="1")
    ours.edit_item(Q1, "item2", "Reworded", "0.5")
    give(theirs, "Zoe Brown", points="3", comment="Good")
    give(theirs, "Ann Roy", items=["item2"])
    theirs.edit_item(Q1, "item1", "Worth more", "2")
    new = theirs.edit_item("written_2", "", "A new item", "1.5")["id"]
    give(theirs, "Ann Roy", "written_2", items=[new])
    extra = [Decision("cy@example.edu", "add", "2", "Effort", {"by": "Sam"})]
    decisions.put(copy, [*extra, Decision("Di Fox", "excused")])
    for _ in range(2):  # the second time changes nothing
        with pytest.raises(SystemExit):
            merge(out, copy)
        assert 'Zoe Brown, written_1: 1 here, and 3 "Good" there.' in capsys.readouterr().out
        assert marks(out) == {"Kim Lee": "2", "Zoe Brown": "1", "Ann Roy": "0.5", "Bo Li": "0.5"}
        assert grades(out)["Bo Li"]["written"] == "2" and grades(out)["Cy Poe"]["score"] == "2"
        assert grades(out)["Di Fox"]["status"] == "excused"
    assert "Sam" in (out / "decisions.csv").read_text(encoding="utf-8")
    assert '3 "Good"' in [unit["other"] for unit in ours.view(Q1, False)["units"]]
    with pytest.raises(SystemExit):
        merge(out, copy, theirs=True)
    assert marks(out)["Zoe Brown"] == "3"


def test_only_its_own_page_gets_through(server):
    def status(method="POST", path="/view", **headers):
        connection = http.client.HTTPConnection(*server.server_address)
        body = '{"tab": "", "hide": false}' if method == "POST" else None
        connection.request(method, path, body, headers)
        with connection.getresponse() as reply:
            assert server.token.encode() not in reply.read()
            assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            return reply.status

    token = f"Bearer {server.token}"
    assert server.server_address[0] == "127.0.0.1"
    assert status(Authorization=token) == status("GET", "/") == 200
    assert status() == status(Authorization="Bearer é") == 403
    assert status(Authorization=token, Host="elsewhere.example") == 403
    assert status(Authorization=token, Origin="http://127.0.0.1:1") == 403
    assert status(Authorization=token, Origin="null") == 403
    assert status(path="/_load", Authorization=token) == 400
    for path in ("/view", "/../api.py", "/%2e%2e/api.py", "/decisions.csv"):
        assert status("GET", path, Authorization=token) == 404
