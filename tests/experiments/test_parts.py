"""Every lab's experiments, on its reference."""

import json
import subprocess

import pytest
from matplotlib.figure import Figure

from rlgrade import course
from rlgrade.authoring import expected
from rlgrade.experiments.model import parts_of
from rlgrade.experiments.record import record
from rlgrade.experiments.running import run_parts
from rlgrade.submission import Submission
from support import RLGRADE

labs = pytest.mark.parametrize("lab", course.names())


def solution(lab):
    return course.secret_folder(lab) / f"{lab}.py"


@labs
def test_every_part_runs_and_draws(lab):
    work = Submission.from_file(solution(lab))
    for finished in run_parts(lab, work, parts_of(lab, ["all"]), runs=1, jobs=1, quick=True):
        entry = record(finished)
        assert (finished.problems, finished.notes) == ({}, [])
        assert {key for row in entry["rows"].values() for key in row} == entry["columns"].keys()
        json.dumps(entry, allow_nan=False)
        for plot in finished.part.plots:
            figure = Figure()
            plot.draw(figure, finished.results)
            assert any(axes.has_data() for axes in figure.axes)


@labs
def test_the_handouts_expected_results_are_current(lab):
    assert expected.survey(lab).keys() == {part.id for part in parts_of(lab, ["all"])}
    handout = (course.public_folder(lab) / "README.md").read_text(encoding="utf-8")
    assert expected.section(lab) in handout, f"run `rlgrade expected {lab}`"


@pytest.mark.slow
@labs
def test_the_whole_command(lab, tmp_path):
    words = ["run", lab, solution(lab), "--out", tmp_path, "--part", "all", "--quick"]
    subprocess.run([*RLGRADE, *words], check=True)
    assert len(list(tmp_path.glob("*.png"))) == sum(len(p.plots) for p in parts_of(lab, ["all"]))
