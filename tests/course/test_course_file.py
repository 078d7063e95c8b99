"""course.toml, as people save and type it."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.settings import Course, Late
from rlgrade.staff.course_file import parse_time
from support import CHECKOUT

EXAMPLE = (CHECKOUT / "course.example.toml").read_text(encoding="utf-8")
LAB = "[labs.lab03]\n"
NEW_YORK = 'timezone = "America/New_York"\n' + LAB


def test_the_example_is_read_however_it_is_saved(follow):
    settings = follow(EXAMPLE)
    assert settings.late == Late(10, 15, 5, 3)
    assert follow(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")) == settings
    assert load_lab("hw2") == load_lab("lab03") and load_lab("hw2").title == "Homework 2"
    assert Course.from_json(settings.to_json("hw2")) == settings.public("lab03")
    assert settings.seed not in settings.to_json("hw2") + repr(settings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2027-02-01T23:59:00-05:00", "2027-02-01T23:59-05:00"),
        ("2027-02-01T23:59:00", "2027-02-01T23:59-05:00"),
        ("2027-02-01 23:59  # Monday", "2027-02-01T23:59-05:00"),
        ('"2027-07-01 9:00"', "2027-07-01T09:00-04:00"),
        ("'2027-02-01 23:59 +0100'", "2027-02-01T23:59+01:00"),
        ("2027-02-01T12:00:00Z", "2027-02-01T12:00+00:00"),
        ("2027-03-14", "2027-03-14T23:59:59-04:00"),
    ],
)
def test_due_times(follow, typed, meant):
    assert follow(f"{NEW_YORK}due = {typed}").lab("lab03").due == datetime.fromisoformat(meant)


def test_the_day_on_which_the_clocks_change_is_short():
    before, after = (parse_time(day, "America/New_York") for day in ("2027-03-13", "2027-03-14"))
    assert after - before == timedelta(hours=23)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('sead = "x"', "Did you mean seed?"),
        ("[late]\nslipdays = 1", "Did you mean slip_days?"),
        ("[labs.lab3]", "Did you mean lab03?"),
        ('[lab.lab03]\nname = "hw2"', "Did you mean labs?"),
        ('timezone = "america/new york"', "Did you mean America/New_York?"),
        (LAB + 'drop = ["taxy"]', "Did you mean taxi?"),
        (LAB + "points = { trian = 3 }", "Did you mean train?"),
        (LAB + 'seed = "x"', "seed belongs at the top"),
        (LAB + "name = “hw2”", "curly quotes"),
        (LAB + 'name = "hw-2"', "Python file's"),
        (LAB + 'name = "random"', "Choose another"),
        (LAB + 'name = "lab04"', "another lab has that name"),
        (LAB + 'drop = "taxi"', "must be a list"),
        (LAB + "points = { train = -1 }", "0 or more"),
        (LAB + "points = { train = nan }", "0 or more"),
        (LAB + 'bonus = ["train"]', "cannot be a bonus"),
        (LAB + 'drop = ["train"]\npoints = { train = 1 }', "is dropped, and"),
        (LAB + "written = 100", "less than 100"),
        (LAB + "written = [1]", "lists 1 numbers"),
        (LAB + "written = 5\npoints = { written_1 = 6 }", "do not add up"),
        (LAB + 'allow = ["pandas"]', "exact version"),
        (LAB + "submissions_per_day = true", "whole number"),
        (LAB + "due = 2027-02-01 23:59", "has no time zone"),
        (NEW_YORK + "due = 01/02/2027", "year first"),
        (NEW_YORK + "due = 2027-03-14 02:30", "clocks change"),
        (NEW_YORK + "due = 2027-11-07 01:30", "clocks change"),
        (EXAMPLE.encode("utf-16"), "not UTF-8"),
        ("seed = " + "[" * 5000, "nested"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_fault_is_named(follow, text, message):
    with pytest.raises(UserError) as error:
        follow(text)
    assert message in str(error.value) and "course.toml" in str(error.value)


def test_points_keep_their_proportions_and_fill_what_the_written_ones_leave(follow):
    follow(LAB + "written = 20\npoints = { train = 12, evaluate = 6, written_2 = 8 }")
    lab = load_lab("lab03")
    points = {question.id: question.points for question in lab.questions}
    assert lab.max_score == 80 and sum(lab.written.values()) == pytest.approx(20)
    assert points["train"] == pytest.approx(2 * points["evaluate"], abs=0.02)
    assert lab.written["written_2"] == 8 and points["extra_exploring_starts"] == 5


@given(st.integers(1, 10_000), st.lists(st.floats(0.01, 1000), min_size=1, max_size=30))
def test_shares_add_up_and_are_each_within_a_hundredth(cents, weights):
    shares = course.shared(cents / 100, dict(enumerate(weights)))
    assert round(sum(shares.values()), 2) == cents / 100
    for id, weight in enumerate(weights):
        assert shares[id] == pytest.approx(cents / 100 * weight / sum(weights), abs=0.0101)
