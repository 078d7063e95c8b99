"""Written answers are split by question, and shown as their author meant them."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.handins import LAB
from rlgrade import course, written
from rlgrade.grading.key import load_lab
from rlgrade.staff.classroom.pages import written_work
from rlgrade.staff.classroom.pages.markdown import Pictures, to_html

SHEETS = [(course.public_folder(lab) / "answers.md").read_text("utf-8") for lab in course.names()]
STYLES = [
    "## {n}. {title}\n\n{text}\n\n{answer}",
    "## {n}. {title}\n\n{text} {answer}",
    "## {n}. {title} [3 points]\n{wrapped}\n{answer}",
    "## {title}\n{answer}",
    "**{n}) {title}**\n\n{answer}",
    "### Q{n}\n{answer}",
    "# Question {n}: {title}\n{answer}",
    "**Q{n}.** {answer}",
    "Question {n}\n----\n{answer}",
    "Q{n}: {answer}",
    "{n}. {answer}",
    "({n}) {answer}",
    "{text}\n\n{answer}",
]
ANSWERS = [
    "Q-learning",
    "0.5 is too large.\nQ1 is above Q2.",
    "Two reasons:\n\n1. one\n2. two",
    "Three:\n1. one\n2. two\n3. three\n\nSo it falls.",
    "See:\n```\n# 2. a comment\n```",
    "![](plot.png)",
    "",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(SHEETS), st.sampled_from(STYLES), st.data())
def test_each_answer_is_found_whole_under_its_question(sheet, style, data):
    answers, text = {}, "Kim Lee\n\n"
    for q in written.questions(sheet):
        answer = answers[q.id] = data.draw(st.sampled_from(ANSWERS))
        about = {"title": q.title, "text": q.text, "wrapped": textwrap.fill(q.text, 50)}
        text += style.format(n=q.number, answer=answer, **about) + "\n\n"
    assert written.split(text, sheet) == {written.UNPLACED: "Kim Lee"} | answers


@pytest.mark.parametrize("sheet", SHEETS, ids=course.names())
def test_the_sheet_is_blank_and_answers_may_stand_below_it(sheet):
    for text in (sheet, sheet + "\nTODO <!-- later -->", sheet.replace("\n", " \r\n")):
        assert not any(written.split(text, sheet).values())
    found = written.split(sheet + "\nQ1: One\n\nQ2: Two", sheet)
    assert {id: own for id, own in found.items() if own} == {"written_1": "One", "written_2": "Two"}


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("| a | b |\n|-|-|\n| 1 | 2 |", "<td>2</td>"),
        (r"$\alpha_t$", "<msub><mi>α</mi><mi>t</mi></msub>"),
        (r"so \(a<b\)", "<mo>&lt;</mo>"),
        ("$$\n\\frac{1}{n}\n$$", '<math display="block">'),
        (r"$\frac{$", r"\frac{"),
        ("It costs $5 or $10", "It costs $5 or $10"),
        ("if a<b and c>d", "a&lt;b and c&gt;d"),
        ("<script>x</script>", "&lt;script&gt;"),
        ("![](../figs/a%20b.png)", "data:image/png;base64,UE5H"),
        (r'<img src="C:\me\a b.png" width="300">', "data:image/png;base64,UE5H"),
    ],
)
def test_markdown(text, part):
    assert part in to_html(text, Pictures({"figs/a b.png": b"PNG"}), "text/answers.md")


def test_nothing_runs_or_is_fetched():
    text = r"![](https://example.org/a.png) <img src=x onerror=f()> $\href{javascript:f()}{a}$"
    html = to_html(text + r' $\text{<img src="//example.org" onload="f()">}$ [a](data:image/png;x)')
    assert not any(word in html for word in ("example.org", "onerror", "onload", "href"))


def test_a_students_files():
    files = {"answers.md": "## Q2\n**Mine** ![](a.png)", "a.png": "PNG", "README.md": "1. Run it"}
    files = {name: text.encode() for name, text in sorted(files.items())}
    work = written_work.of(load_lab(LAB), files)
    assert [id for id, answer in work.answers.items() if not answer.blank] == ["written_2"]
    assert "<strong>Mine</strong>" in work.answers["written_2"].html
    assert [document.path for document in work.documents] == ["README.md", "answers.md"]
    work = written_work.of(load_lab(LAB), files | {"report.pdf": b"%PDF"})
    assert not any(answer.blank for answer in work.answers.values())


def test_text_past_the_limit_is_shown_as_typed():
    text = "Q1: **Mine**" + "\n$$a\n" * written_work.MAX_LINES
    work = written_work.of(load_lab(LAB), {"answers.md": text.encode()})
    assert work.answers["written_1"].html.startswith("<pre>**Mine**")
