"""One renamed and shortened lab, through every command that students and staff use."""

import csv
import json
import os
import subprocess
import sys
import zipfile

import pytest

from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.grading.key import whole_lab
from support import RLGRADE

KEPT = ["epsilon_greedy", "evaluate", "extra_maximization_bias"]
SEED = "a secret of this term"
COURSE = f"""
seed = "{SEED}"
[labs.lab03]
name = "hw2"
title = "Homework 2"
drop = {[question.id for question in whole_lab("lab03").questions if question.id not in KEPT]}
points = {{ epsilon_greedy = 3, evaluate = 1 }}
written = 20
bonus = ["extra_maximization_bias"]
allow = ["jinja2=={{jinja}}"]
show_public_score = true
"""
WORK = reference("lab03") + "\nimport jinja2\n"


def run(*command, cwd, status=0, **variables):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHONPATH", "PYTEST"))}
    environment = kept | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    import jinja2

    folder = tmp_path_factory.mktemp("office")
    (folder / "course.toml").write_text(COURSE.replace("{jinja}", jinja2.__version__))
    run(*RLGRADE, "build", "lab03", "--out", "dist", cwd=folder)
    for kind, place in (("handout", "."), ("gradescope", "source"), ("otter", "otter")):
        with zipfile.ZipFile(folder / f"dist/hw2-{kind}.zip") as archive:
            assert not [n for n in archive.namelist() if SEED.encode() in archive.read(n)]
            archive.extractall(folder / place)
    return folder


def test_the_handout_follows_the_course(office):
    handout = office / "hw2"
    for name in ("README.md", "answers.md", "hw2.py", "hw2.ipynb", "pyproject.toml", "GUIDE.md"):
        text = (handout / name).read_text(encoding="utf-8").replace("assignments/lab03", "")
        assert "lab03" not in text and "Lab 3" not in text and "TODO (train" not in text, name
    assert sorted(path.stem for path in (handout / "tests").iterdir()) == KEPT
    for path in ("hw2/pyproject.toml", "hw2/hw2.ipynb", "source/requirements.txt"):
        assert "jinja2==" in (office / path).read_text(encoding="utf-8")
    assert "jinja2==" in (office / "otter/environment.yml").read_text(encoding="utf-8")
    (handout / "hw2.py").write_text(WORK, encoding="utf-8")
    said = run(*RLGRADE, "check", "hw2", cwd=handout, PYTHONPATH="rlgrade_hw2")
    assert "evaluate" in said and "train" not in said and "Skipped" not in said
    said = run(sys.executable, "-m", "pytest", "-v", "-k", "evaluate", cwd=handout)
    assert "hw2.py::evaluate::" in said


@pytest.mark.needs("confinement")
def test_grade_and_gradescope_use_the_same_points_and_the_seeds_cases(office):
    (office / "class/kim").mkdir(parents=True)
    (office / "class/lee").mkdir()
    (office / "class/kim/hw2.py").write_text(WORK, encoding="utf-8")
    (office / "class/lee/lab03.py").write_text(WORK.replace("def evaluate", "def other"), "utf-8")
    assert "Drawing" in run(*RLGRADE, "grade", "hw2", "class", "--out", "out", cwd=office)
    stored = sorted((office / "out/.rlgrade/results").iterdir())
    assert "Drawing" not in run(*RLGRADE, "grade", "lab03", "class", "--out", "out", cwd=office)
    assert sorted((office / "out/.rlgrade/results").iterdir()) == stored
    with (office / "out/grades.csv").open(encoding="utf-8-sig") as file:
        rows = [
            (float(row["epsilon_greedy"]), float(row["evaluate"])) for row in csv.DictReader(file)
        ]
    assert rows == [(60, 20), (60, 0)]

    def cases(path, *part):
        data = json.loads(path.read_bytes())
        return (data["secret"] if part else data)["evaluate"]["cases"]

    shipped = cases(office / "source/rlgrade/labs/solutions/lab03/key.json")
    assert shipped == cases(office / "out/.rlgrade/key.json", "secret")
    assert shipped != cases(course.secret_folder("lab03") / "key.json")

    (office / "class/lee").rename(office / "submission")
    run(sys.executable, "-m", "rlgrade.hosted.gradescope", office, cwd=office / "source")
    results = json.loads((office / "results/results.json").read_bytes())
    assert results["score"] == 60 + 5 and "public checks alone: 60/80" in results["output"]
