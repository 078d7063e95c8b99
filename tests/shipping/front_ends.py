"""Every way to grade Lab 3. Each gives the points by question, and all that it told the student."""

import ast
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from contextlib import contextmanager
from importlib import metadata
from xml.etree import ElementTree

import nbformat
from packaging.requirements import Requirement

from rlgrade.authoring.skeleton import skeleton
from rlgrade.grading import key
from support import CHECKOUT, inserted, reference

QUESTIONS = {question.id: question for question in key.load_lab("lab03").questions}
PROJECT = (CHECKOUT / "pyproject.toml").read_text()
OUR_NEEDS = ast.literal_eval(re.search(r"\ndependencies = (.*?\n\])", PROJECT, re.DOTALL)[1])
REFUSAL = "No module named 'pandas'. Graded code may import only the standard library"


def answered(top, first_lines):
    """The skeleton with a few cheap functions filled in, each with one more line."""
    source = skeleton(reference("lab03")) + top
    for function, line in first_lines.items():
        whole, _ = inserted(reference("lab03"), function, "FIRST")
        (node,) = (node for node in ast.parse(whole).body if getattr(node, "name", "") == function)
        source += ast.get_source_segment(whole, node).replace("FIRST", line) + "\n"
    return source


SCRIPT = answered(
    "import time, torch, pandas as pd, matplotlib.pyplot as plt\nfrom tqdm.auto import trange\n"
    + "time.sleep(5)\n" * 20,
    {
        "value_iteration": "_, (a, b) = plt.subplots(2); display(a); assert len([*trange(3)]) == 3",
        "blackjack_policy": 'import itertools; print(f"{dict(a=itertools.batched)["a"]}")',
        "evaluate": "pd.Series([1]).mean()",
    },
)
CELL = answered(
    "import trace\nfrom IPython.display import clear_output\n",
    {
        "evaluate": "trace.note(); clear_output()",
        "value_iteration": "__import__('psutil')",
        "blackjack_policy": "__import__('pandas')",
    },
)
NOTEBOOK = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)]))
# The lab file comes first.
CLASS = {
    "ada": {"lab03.py": SCRIPT},
    "bo": {"lab03.ipynb": NOTEBOOK, "trace.py": "def note(): ...", "numpy.py": "1 / 0"},
}
EARNED = {"ada": ["value_iteration", "blackjack_policy"], "bo": ["evaluate"]}
POINTS = {name: {id: QUESTIONS[id].points for id in ids} for name, ids in EARNED.items()}


def bare_python(folder):
    """This Python, with only what the front ends need: no pandas, Matplotlib or IPython."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    wanted, done = ["rlgrade", "pytest", "distributed"], {"matplotlib"}
    while wanted:
        if (name := wanted.pop().lower()) not in done:
            done.add(name)
            installed = metadata.distribution(name)
            needs = OUR_NEEDS if name == "rlgrade" else installed.requires or ()
            for need in map(Requirement, needs):
                if not need.marker or need.marker.evaluate({"extra": ""}):
                    wanted.append(need.name)
            for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                copy = shutil.copytree if installed.locate_file(top).is_dir() else shutil.copy2
                if not (packages / top).exists():
                    copy(installed.locate_file(top), packages / top)
    return folder / "bin/python"


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def output(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout


def check(python, handout, files):
    main = next(iter(files))
    told = output(python, "-I", "-m", "rlgrade", "check", "lab03", main, cwd=write(handout, files))
    failed = {id: float(score) for id, score in re.findall(r"✗ (\w+) +([\d.]+)/", told)}
    return failed | {id: QUESTIONS[id].points for id in re.findall(r"✓ (\w+)", told)}, told


def pytest(python, handout, files):
    command = [python, "-I", "-m", "pytest", next(iter(files)), "--tb=no", "--junitxml=items.xml"]
    output(*command, cwd=write(handout, files))
    items = ElementTree.parse(handout / "items.xml")
    passed = {(i.get("classname"), i.get("name")) for i in items.iter("testcase") if not len(i)}
    passed = {(place.rpartition(".")[2], name) for place, name in passed}
    points = {}
    for id, question in QUESTIONS.items():
        earned = sum(each.weight for each in question.checks if (id, each.id) in passed)
        points[id] = question.points * earned / sum(each.weight for each in question.checks)
    return points, "".join(items.getroot().itertext())


def otter(bundle, folder, files):
    upload = shutil.make_archive(folder / "upload", "zip", write(folder / "files", files))
    output(sys.executable, "-m", "otter", "run", "-a", bundle, "-o", folder, upload, cwd=folder)
    tests = json.loads((folder / "results.json").read_bytes())["tests"]
    told = "".join(test["output"] for test in tests)
    return {test["name"]: test.get("score") for test in tests}, told


def gradescope(results):
    tests = [test for test in results["tests"] if test["visibility"] == "after_published"]
    told = "".join(test["output"] for test in tests)
    return {test["tags"][0]: test["score"] for test in tests}, told


def grade(python, folder, *options):
    """On the whole class, by student."""
    for name, files in CLASS.items():
        write(folder / "class" / name, files)
    output(python, "-m", "rlgrade", "grade", "lab03", "class", "--out=out", *options, cwd=folder)
    found = {}
    with open(folder / "out/grades.csv", encoding="utf-8-sig") as grades:
        for row in csv.DictReader(grades):
            results = json.loads((folder / "out" / row["student"] / "results.json").read_bytes())
            points = {id: float(row[id] or 0) for id in QUESTIONS}
            found[row["student"]] = points, gradescope(results)[1]
    return found


CLUSTER = """
import sys
from distributed import LocalCluster
with LocalCluster(
    n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


@contextmanager
def cluster(python, folder):
    """The address of a scheduler on loopback, whose one worker runs in that Python."""
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with subprocess.Popen([python, "-c", CLUSTER], env=environment, **options) as process:
        yield process.stdout.readline().strip()
