"""Handouts and the wheel, installed into new environments away from the checkout."""

import csv
import json
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from rlgrade import course
from support import CHECKOUT, graded, reference

SOURCES = ["autograder", "assignments", "solutions", "docs"]
FILES = ["pyproject.toml", "constraints.txt", "course.example.toml", "README.md", ".gitignore"]


def new_environment(folder):
    """Its scripts' folder, and the start of a command that installs into it."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    return folder / "bin", [*pip, "install", "--quiet", "--no-compile"]


@pytest.mark.slow
def test_two_handouts_share_a_new_environment(built, handout, programs, run, tmp_path):
    scripts, install = new_environment(tmp_path / "environment")
    run(*install, "-r", "requirements.txt", cwd=handout)
    shutil.unpack_archive(built("lab05", "handout"), handout.parent)
    later = handout.parent / "lab05"
    run(*install, "-r", "requirements.txt", cwd=later)
    installed = {path.name for path in (tmp_path / "environment").glob("lib/*/site-packages/*")}
    assert not installed & {"otter", "dask", "distributed", "rlgrade", "assignments"}

    (later / "lab05.py").write_text(reference("lab05"))
    run(scripts / "rlgrade", "check", "lab05", "-q", "td_update", cwd=later)
    (handout / "lab03.py").write_text(programs["reference"])
    assert " passed" in run(scripts / "pytest", "-k", "td_update", cwd=handout)
    run(scripts / "rlgrade", "run", "lab03", "--part=3a", "--quick", "--out=plots", cwd=handout)
    assert list((handout / "plots").glob("*.png"))

    # The earlier lab, from its installed copy, with the workers that Windows would use.
    (tmp_path / "work.py").write_text(programs["mistaken"])
    shutil.rmtree(handout)
    check = [scripts / "rlgrade", "check", "lab03", "work.py", "-q", "sarsa", "-q", "evaluate"]
    printed = run(*check, cwd=tmp_path, status=1, RLGRADE_WORKERS="spawn")
    assert "✗ sarsa" in printed and "✓ evaluate" in printed


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy of the working tree."""
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(CHECKOUT / name, folder / name, ignore=litter)
    for name in FILES:
        shutil.copy(CHECKOUT / name, folder)
    return folder


def staff_install(what, run, folder):
    """The `rlgrade` of a new environment, which borrows this one's libraries but not its kit."""
    scripts, install = new_environment(folder / "environment")
    run(*install, "--no-deps", what, cwd=folder)
    (packages,) = (folder / "environment").glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    where = run(scripts / "python", "-c", "import rlgrade; print(rlgrade.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(packages)
    return scripts / "rlgrade"


@pytest.mark.needs("confinement")
def test_the_wheel_keeps_to_its_name_and_grades_and_builds(repository, programs, run, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, cwd=repository)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"rlgrade"}
    assert all(f"rlgrade/labs/solutions/{lab}/key.json" in names for lab in course.names())
    assert "rlgrade/labs/solutions/lab03/rubric.toml" in names
    assert "rlgrade/staff/classroom/marking/static/mark.html" in names

    rlgrade = staff_install(wheel, run, tmp_path)
    (tmp_path / "class").mkdir()
    for name, source in programs.items():
        (tmp_path / "class" / f"{name}.py").write_text(source)
    run(rlgrade, "grade", "lab03", "class", "--out", "grades", "--jobs", "1", cwd=tmp_path)
    with open(tmp_path / "grades/grades.csv", encoding="utf-8-sig") as grades:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(grades)}
    mistaken = graded("lab03", programs["mistaken"]).score
    assert scores == {"reference": 100, "skeleton": 0, "mistaken": mistaken}
    assert 0 < mistaken < 100

    run(rlgrade, "build", "lab03", "--out", "dist", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "dist/lab03-handout.zip") as archive:
        assert archive.read("lab03/GUIDE.md") == (repository / "docs/student.md").read_bytes()
    run(rlgrade, "new", "lab08", cwd=tmp_path, status=2)  # it would write into site-packages


@pytest.mark.needs("confinement", "git")
@pytest.mark.slow
def test_the_kit_installs_from_a_git_url(repository, programs, run, tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *step, cwd=repository)
    rlgrade = staff_install(f"git+{repository.as_uri()}", run, tmp_path)
    (tmp_path / "ada.py").write_text(programs["reference"])
    run(rlgrade, "grade", "lab03", "ada.py", "--out", "grades", cwd=tmp_path)
    (results,) = (tmp_path / "grades").glob("*/results.json")
    assert json.loads(results.read_bytes())["score"] == 100
