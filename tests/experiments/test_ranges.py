"""The expected range beside each number, in the terminal and on the page."""

import json
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rlgrade.experiments import ranges
from rlgrade.experiments.model import Measure
from rlgrade.grading.key import load, load_lab
from rlgrade.staff.shipping.contents import student_kit
from support import RLGRADE, reference

LAB = "lab03"
MAXIMUM = "\nSarsa.next_value = QLearning.next_value\n"


def run(folder, *options):
    (folder / f"{LAB}.py").write_text(reference(LAB) + MAXIMUM, encoding="utf-8")
    words = [*RLGRADE, "run", LAB, "--out", "out", "--part", "3a", "--jobs", "1", *options]
    printed = subprocess.check_output(words, cwd=folder, encoding="utf-8")
    return " ".join(printed.split()), json.loads((folder / "out/results.json").read_bytes())


def test_a_sarsa_that_takes_the_maximum_is_marked(tmp_path, browser):
    printed, results = run(tmp_path, "--runs", "5")
    rows = results["parts"]["3a"]["rows"]
    assert [name for name, row in rows.items() if row["online"]["far_outside"]] == ["SARSA"]
    expected = rows["SARSA"]["online"]["expected"]
    assert f"where {expected} is expected" in printed

    page = browser.new_page(color_scheme="dark", viewport={"width": 390, "height": 800})
    page.goto((tmp_path / "out/index.html").as_uri())
    assert expected in "".join(page.locator(".far").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 31)"
    assert ".png" not in page.locator("img").first.get_attribute("alt")
    page.set_viewport_size({"width": 688, "height": 1000})
    page.emulate_media(media="print")
    assert page.locator(".table").evaluate("table => table.scrollWidth <= table.clientWidth")


def test_a_quick_run_has_no_range(tmp_path):
    printed, results = run(tmp_path, "--quick")
    assert "expected" not in printed and "far_outside" not in json.dumps(results)


def test_the_range_narrows_with_more_runs_as_far_as_the_survey_allows():
    survey = np.random.default_rng(0).normal(50, 1, 400)
    for runs in (1, 10, 10_000):
        _, low, high = ranges.likely_range(Measure("x", "X"), survey, runs)
        assert high - low == pytest.approx(2 * 2.576 * np.sqrt(1 / runs + 1 / 400), rel=0.15)


def test_a_handout_has_the_survey():
    kit = student_kit(load_lab(LAB), load(LAB, hidden=False))
    assert json.loads(kit[f"rlgrade/labs/assignments/{LAB}/survey.json"]) == ranges.survey(LAB)


def test_a_folder_from_the_first_release_keeps_its_parts(tmp_path):
    """It was written by commit 18fb837, with `--part further-5 --runs 2`."""
    with zipfile.ZipFile(Path(__file__).with_name("run_format_1.zip")) as archive:
        archive.extractall(tmp_path / "out")
    before = json.loads((tmp_path / "out/results.json").read_bytes())["parts"]["further-5"]
    assert run(tmp_path, "--quick")[1]["parts"]["further-5"] == before
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert all(cell["text"] in page for row in before["rows"].values() for cell in row.values())
