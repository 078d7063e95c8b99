"""`rlgrade run`, as a student uses it."""

import json
import re
import subprocess
import time

import psutil
import pytest

from rlgrade.authoring.skeleton import skeleton
from rlgrade.errors import UserError
from rlgrade.experiments.folder import Folder
from rlgrade.experiments.model import parts_of
from rlgrade.submission import Submission
from support import RLGRADE, reference

LAB = "lab03"


def command(folder, source, *options):
    (folder / f"{LAB}.py").write_text(source, encoding="utf-8")
    return [*RLGRADE, "run", LAB, "--out", "out", *options]


def run(folder, source, *options):
    words = command(folder, source, "--quick", *options)
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
    assert "Traceback" not in done.stderr, done.stderr
    return done, json.loads((folder / "out/results.json").read_bytes())


def test_each_failure_costs_only_its_own_rows_and_later_commands_add_to_the_page(tmp_path):
    source = reference(LAB) + (
        "\nimport os\n"
        "import a_package_that_is_missing\n"
        "def stub(*arguments): raise NotImplementedError\n"
        "def crash(*arguments):\n"
        "    print('noise')\n"
        "    raise ValueError('<script>[/bold]\\x1b[2J')\n"
        "Sarsa.next_value = lambda *arguments: os._exit(1)\n"
        "ExpectedSarsa.next_value = crash\n"
        "DoubleQLearning.update = MonteCarlo.update = stub\n"
    )
    done, results = run(tmp_path, source, "--part", "4a", "--jobs", "1")
    part = results["parts"]["4a"]
    assert (done.returncode, part["status"], list(part["rows"])) == (1, "failed", ["Q-learning"])
    outcomes = [problem["outcome"] for problem in part["problems"].values()]
    assert outcomes == ["crashed", "crashed", "not_started"]
    assert "a_package_that_is_missing" in done.stdout and "[/bold]" in done.stdout
    assert "noise" not in done.stdout and "\x1b" not in done.stdout

    done, results = run(tmp_path, reference(LAB), "--part", "further-5", "--runs", "3")
    assert (done.returncode, list(results["parts"])) == (0, ["4a", "further-5"])
    assert len(results["parts"]["further-5"]["rows"]["double Q"]["late"]["runs"]) == 3
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page
    assert page.count("earlier version of your file") == 1
    images = list((tmp_path / "out").glob("*.png"))
    assert len(images) == page.count('src="data:image/png;base64,iVBOR') == 2
    assert set(re.findall(r'(?:src|href)="(#|\w+)', page)) == {"#", "data"}


def test_a_skeleton_is_not_started(tmp_path):
    done, results = run(tmp_path, skeleton(reference(LAB)), "--jobs", "1")
    assert done.returncode == 0 and "is a stub" in done.stdout
    assert list(results["parts"]) == ["2", "3-warmup", "3a", "3b", "4a", "4b"]
    assert {part["status"] for part in results["parts"].values()} == {"not_started"}


def test_results_do_not_depend_on_jobs(tmp_path):
    (tmp_path / "dice.py").write_text("import numpy\nrng = numpy.random.default_rng(0)\n")
    source = reference(LAB) + (
        "\nimport dice\n"
        "open('lab03.py', 'w').close()  # as if it were edited during the run\n"
        "unseeded = random.Random()\n"
        "def act(self, state):\n"
        "    draws = dice.rng.random(), unseeded.random(), random.random(), np.random.rand()\n"
        "    return int(1000 * (sum(draws) + np.random.default_rng().random())) % 10\n"
        "Agent.act = act\n"
        "def train(env, agent, episodes, seed=None):\n"
        "    return [agent.act(0) % 2 for _ in range(episodes)]\n"
    )
    one, two = (run(tmp_path, source, "--part", "further-5", "--jobs", n)[1] for n in "12")
    assert one == two
    assert len(set(one["parts"]["further-5"]["rows"]["double Q"]["late"]["runs"])) == 2


def test_killing_the_command_ends_its_workers(tmp_path):
    source = reference(LAB) + (
        "\nfrom threading import Event\n"
        "def train(*a, **k):\n    open('begun', 'w').close()\n    Event().wait(600)\n"
    )
    main = psutil.Popen(command(tmp_path, source, "--part", "4a", "--jobs", "1"), cwd=tmp_path)
    while not (tmp_path / "begun").exists():
        assert main.poll() is None
        time.sleep(0.05)
    workers = main.children()
    main.kill()
    main.wait()

    def alive(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers and not any(map(alive, workers))


@pytest.mark.parametrize("name", ["results.json", "index.html"])
def test_other_work_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text('{"score": 100}')
    with pytest.raises(UserError, match="another folder"):
        Folder(tmp_path, LAB, Submission.from_text(LAB, ""), quick=False)
    assert [file.read_text() for file in tmp_path.iterdir()] == ['{"score": 100}']


def test_choosing_parts():
    def chosen(*names):
        return [part.id for part in parts_of(LAB, names)]

    assert chosen("4B, 2", "2") == ["2", "4b"]
    assert chosen("3") == ["3-warmup", "3a", "3b"]
    assert chosen("all") == chosen() + chosen("further")
    with pytest.raises(UserError, match="4a: Taxi"):
        chosen("9")
