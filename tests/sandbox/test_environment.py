"""What submitted code sees does not depend on what is installed, or on who grades it."""

import os
import subprocess
import sys

import pytest

from needs import need
from rlgrade import course
from rlgrade.grading.grader import grade
from rlgrade.results import Outcome, Report
from rlgrade.settings import Course, LabSettings
from rlgrade.submission import Submission
from support import failures, inserted, reference

SOURCE, _ = inserted(reference("lab03"), "evaluate", "first()")
WORDS = "Graded code may import only the standard library, NumPy, Gymnasium and your own files."


def run(code, top="", beside=None, confined=False):
    """The report on `evaluate`, which first runs these lines. `top` goes at the top level."""
    if confined:
        need("confinement")
    body = "".join(f"    {line}\n" for line in code.split("\n"))
    source = f"{SOURCE}{top}\ndef first():\n{body}    pass\n"
    files = {name: text.encode() for name, text in {"lab03.py": source, **(beside or {})}.items()}
    report = grade(
        "lab03",
        Submission("lab03.py", files),
        hidden=False,
        confined=confined,
        questions=["evaluate"],
    )
    assert not report.grader_failed, failures(report)
    return report


SHOWING = {
    "tqdm": """
from tqdm import tqdm, trange, notebook
from tqdm.auto import tqdm as auto
import tqdm.notebook
for bar in (auto, notebook.tqdm, tqdm.notebook.tqdm, tqdm.tqdm, tqdm.tqdm_notebook):
    assert list(bar(range(3), desc="x")) == list(bar(iterable=iter([0, 1, 2]))) == [0, 1, 2]
assert list(trange(1, 6, 2, leave=False)) == [1, 3, 5] and len(auto("ab")) == 2
for i in (bar := trange(2)):
    bar.set_postfix(i=i); bar.set_description(f"{bar.format_dict['elapsed']:.1f}"); auto.write("x")
with auto(total=5) as bar:
    while bar.n < bar.total:
        bar.update(2)
assert bar.n == 6
assert list(reversed(trange(2))) == [1, 0]
class Mine(auto): ...
assert list(Mine([4])) == [4]
from tqdm.contrib import tenumerate, tzip, itertools
assert list(tenumerate("a")) + list(tzip([1], [2])) == [(0, "a"), (1, 2)]
assert list(itertools.product([1], [2])) == [(1, 2)]""",
    "rich": """
from rich import print
from rich.progress import Progress, track
assert list(track(range(2), description="x")) == list(track(sequence=[0, 1])) == [0, 1]
with Progress() as progress:
    progress.advance(progress.add_task("x", total=2)); print("[bold]x")
    assert list(progress.track([7])) == [7]""",
    "matplotlib": """
import matplotlib, matplotlib.pyplot as plt
from mpl_toolkits.mplot3d import Axes3D
from matplotlib.animation import FuncAnimation
matplotlib.use("TkAgg"); plt.rcParams["font.size"] *= 2; plt.style.use("ggplot")
fig, axes = plt.subplots(2, 3, figsize=(4, 4))
(a, b, c), (d, e, f) = axes
for i, ax in enumerate(axes.flat):
    ax.set_title("abcdef"[i]); axes[1, 2].plot([1]); axes[0][1].grid()
fig, (left, right) = matplotlib.pyplot.subplots(ncols=2)
top, bottom = plt.figure().subplots(2)
fig, ax = plt.subplots()
(line,) = ax.plot(np.arange(3)); counts, *rest = plt.hist([1]); low, high = ax.get_ylim()
ax.text(0, max(low, 0.9 * high - 1), f"{high:.2f}"); np.ravel(ax)[0].axis("off")
for bar, value in zip(ax.bar([0], [1]), [1]):
    ax.text(bar.get_x() + bar.get_width() / 2, np.ones(2) * bar.get_height(), "%d" % value)
plt.cm.viridis(np.linspace(0, 1, 3))[0]; fig.savefig("/no/such/folder/x.png")
plt.pause(100); plt.show(); plt.close("all")""",
    "others": """
import seaborn as sns, plotly.express as px, plotly.graph_objects as go, ipywidgets, pylab
from plotly.subplots import make_subplots
sns.heatmap(np.eye(2)).set(title="x"); px.line(y=[1]).show(); make_subplots(2).add_trace(go.Bar())
assert pylab.mean([1, 3]) == 2
@ipywidgets.interact(x=(0, 1))
def double(x): return 2 * x
assert double(2) == 4
from colorama import Fore; from termcolor import colored
assert " ".join([Fore.RED + "a" + Fore.RESET, colored("b", "red")]) == "a b"
try:
    with ipywidgets.Output(): 1 / 0
except ZeroDivisionError: pass
else: raise AssertionError("it swallowed an error")""",
    "notebook": """
from IPython.display import HTML, clear_output
import IPython, os, time
clear_output(wait=True); display(HTML("x"), display_id=True).update(1); IPython.display.display(1)
get_ipython().run_line_magic("matplotlib", "inline"); os.system("clear"); time.sleep(60)""",
    "gymnasium": """
for mode in ("human", "rgb_array", "ansi"):
    env = gym.make("FrozenLake-v1", render_mode=mode)
    env.reset(); env.step(0); env.render(); env.close()""",
}


@pytest.mark.parametrize("name", SHOWING)
def test_showing_things_costs_nothing(name):
    assert failures(run(SHOWING[name])) == {}


def test_a_star_import_of_a_plotting_library_gives_its_names():
    report = run("plot(zeros(2)); show(); assert len(zeros(2)) == 2", top="from pylab import *")
    assert (failures(report), report.notes) == ({}, [])


@pytest.mark.parametrize(
    ("name", "code", "top"),
    [
        ("pandas", "pd.Series([1])", "import pandas as pd"),
        ("pandas", "import pandas as pd; pd.Series([1])", ""),
        ("pandas", "Table()", "from pandas import DataFrame\nclass Table(DataFrame): ..."),
        ("pandas", "import importlib; importlib.import_module('pandas.io')", ""),
        ("psutil", "__import__('psutil')", ""),  # which the worker has loaded
        ("scipy", "stats.norm", "from scipy import stats"),  # which is not installed
        ("yaml", "import helper; helper.yaml.load", ""),
    ],
)
def test_any_other_library_is_refused_in_the_same_words(name, code, top):
    report = run(code, top, beside={"helper.py": "import yaml"})
    assert f"No module named '{name}'. {WORDS}" in failures(report)["evaluate"]
    assert report.refused == [name]


@pytest.mark.parametrize("name", ["tomllib", "distutils", "imghdr"])
def test_a_module_that_some_python_lacks_is_refused_by_all(name):
    assert "some Pythons lack it" in failures(run(f"__import__({name!r})"))["evaluate"]


def test_a_library_that_is_unused_or_optional_costs_nothing():
    code = """
import torch, pandas, json as used
try: import pandas as optional
except ImportError: optional = None
from importlib import metadata, util
assert optional is None and util.find_spec("pandas") is None and used.dumps(1)
import numpy.ma, numpy.testing, sysconfig, gymnasium.utils.env_checker
assert sysconfig.get_config_vars() and metadata.version("numpy") == np.__version__"""
    report = run(code, top="import torch, pandas")
    assert (failures(report), report.refused) == ({}, [])
    assert [WORDS in note for note in report.notes] == [True, True]


def test_a_course_can_allow_a_library_and_that_brings_its_own(monkeypatch):
    monkeypatch.setattr(
        course, "_followed", Course(labs={"lab03": LabSettings(allow=["Jinja2==3", "not-here==1"])})
    )
    code = "assert jinja2.Template('{{ 1 + 1 }}').render() == '2'"  # it needs markupsafe
    assert failures(run(code, top="import jinja2", confined=sys.platform == "linux")) == {}
    assert "Gymnasium, jinja2, not_here and" in failures(run("__import__('yaml')"))["evaluate"]
    assert "allows it, but it is not" in failures(run("__import__('not_here')"))["evaluate"]


def test_print_can_be_found_by_its_module_and_name():
    assert failures(run("import pickle; assert pickle.loads(pickle.dumps(print)) is print")) == {}


def test_top_level_sleeps_are_not_waited_for():
    report = run("", top="import time\n" + "time.sleep(5)\n" * 20)
    assert (failures(report), report.notes) == ({}, [])


def test_a_sleep_still_lets_another_thread_work():
    code = """
import threading, time
done = []
threading.Timer(0.02, done.append, [1]).start()
for _ in range(10):
    if not done: time.sleep(0.1)
assert done"""
    assert failures(run(code)) == {}


@pytest.mark.slow
def test_twenty_top_level_waits_of_another_kind_are_skipped():
    report = run("", top="import threading\n" + "threading.Event().wait(5)\n" * 20)
    assert (failures(report), len(report.notes)) == ({}, 20)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_a_joined_thread_is_not_charged_for_a_busy_machine():
    pin = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])"
    hog = [sys.executable, "-c", f"{pin}\nwhile True: pass"]
    code = f"""
{pin}
import threading, time
def work():
    while time.thread_time() < 1: pass
if not hasattr(np, "worked"):
    np.worked = threading.Thread(target=work); np.worked.start(); np.worked.join()"""
    hogs = [subprocess.Popen(hog) for _ in range(4)]
    try:
        assert failures(run(code)) == {}
    finally:
        for process in hogs:
            process.kill()
            process.wait()


@pytest.mark.parametrize(
    ("code", "beside"),
    [
        ("import trace; assert trace.log() == 1", {"trace.py": "def log(): return 1"}),
        ("from trace import DECAY", {"trace.py": "DECAY = 1"}),
        ("import queue as q; assert q.Queue.mine", {"queue.py": "class Queue: mine = True"}),
        ("from code.mine import f; f()", {"code/__init__.py": "#", "code/mine.py": "f = int"}),
        ("from rich import f; assert f() == 1", {"rich.py": "def f(): return 1"}),
        ("import pandas; assert pandas.MINE", {"pandas.py": "MINE = True"}),
        ("import sys; sys.path.append('lib'); import deep; deep.X", {"lib/deep.py": "X = 1"}),
        # Strays.
        ("assert np.zeros(1) == 0", {"numpy.py": "def zeros(n): return 1"}),
        ("import random; random.choice([1])", {"random.py": "import random\nchoice = 3"}),
        ("import random; random.seed(1); random.random()", {"random.py": "def seed(): ..."}),
        ("from tqdm import tqdm; assert list(tqdm([1])) == [1]", {"tqdm.py": "1 / 0"}),
    ],
)
def test_a_module_with_a_librarys_name_is_used_unless_it_is_a_stray(code, beside):
    assert failures(run(code, beside=beside)) == {}


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("raise NotImplementedError", Outcome.NOT_STARTED),
        ("raise NotImplementedError()  # later", Outcome.NOT_STARTED),
        ("raise NotImplementedError('no such schedule')", Outcome.CRASHED),
        ("gym.Env().step(0)", Outcome.CRASHED),
        ("gym.spaces.Space().sample()", Outcome.CRASHED),
    ],
)
def test_only_a_stubs_own_raise_means_not_started(code, outcome):
    assert run(code).questions[0].outcome is outcome


def test_a_name_that_was_skipped_leads_back_to_the_first_cause():
    report = run("Child()", top="class Parent\n    x = 1\nclass Child(Parent): ...")
    place = f"lab03.py, line {SOURCE.count(chr(10)) + 1}"
    assert f"`Child` is missing, because {place} was skipped" in failures(report)["evaluate"]
    assert report.syntax_errors == [f"{place}: expected ':'"]


def test_a_report_that_was_stored_without_the_lists_for_staff_loads():
    data = run("").to_data()
    del data["refused"], data["syntax_errors"]
    assert Report.from_data(data).refused == []


@pytest.mark.needs("confinement")
@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("open(folder + '/data.csv').read()", False),
        ("open(folder + '/log.txt', 'w')", False),
        ("os.makedirs(folder + '/plots')", False),
        ("os.listdir(folder)", False),
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", False),
        ("import socket; socket.socket()", False),
        ("import multiprocessing; multiprocessing.Pool(1)", False),
        ("try: open(folder + '/missing')\nexcept FileNotFoundError: pass", True),
        ("os.makedirs(os.getcwd() + '/a', exist_ok=True); np.save('a/Q', [1])", True),
        ("open(os.devnull, 'w'); import tempfile; tempfile.TemporaryFile()", True),
    ],
)
def test_a_students_own_check_has_the_graders_rules(code, passes, tmp_path):
    (tmp_path / "data.csv").touch()
    top = f"import os\nfolder = {str(tmp_path)!r}"
    for confined in (False, True):
        assert (failures(run(code, top, confined=confined)) == {}) == passes, confined


def test_the_newer_standard_library_is_the_same_in_every_python():
    code = """
import copy, datetime, enum, itertools, math, operator, random, statistics
from dataclasses import make_dataclass
from typing import Self, override
assert list(itertools.batched("abc", 2, strict=False)) == [("a", "b"), ("c",)]
assert math.sumprod([1, 2], [3, 4]) == math.fma(2, 4, 3) == 11
assert math.isclose(math.cbrt(-8), -math.exp2(1)) and operator.call(abs, -1) == 1
assert statistics.fmean([1, 3], weights=[3, 1]) == 1.5 and not hasattr(statistics, "kde")
assert random.binomialvariate(3, 1) == random.Random(0).binomialvariate(3, 1) == 3
assert copy.replace(make_dataclass("A", ["x"], frozen=True)(1), x=2).x == 2
class Move(enum.StrEnum): UP = enum.auto()
assert f"{Move.UP}" == str(Move.UP) == "up" and datetime.UTC is datetime.timezone.utc
assert override(abs) is abs and Self"""
    assert failures(run(code)) == {}
