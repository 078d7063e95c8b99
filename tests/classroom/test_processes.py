"""Runs that are killed part-way, here and on a Dask cluster."""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from intake.handins import (
    BEGUN,
    BEGUN_SCORE,
    BLANK,
    LAB,
    grade_command,
    grades,
    run_grade,
    scores,
    write,
)
from rlgrade.errors import UserError
from rlgrade.files import DRAFT
from rlgrade.grading.key import Key
from rlgrade.settings import Course
from rlgrade.staff.classroom.scoring.cluster import connected
from rlgrade.staff.classroom.scoring.job import Job
from support import RLGRADE


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_killed_run_leaves_nothing_behind_and_resumes(how, tmp_path):
    folder = write(tmp_path / "class", {"kim.py": BEGUN, "lee.py": BLANK + "while True: pass"})
    out = tmp_path / "out"
    run = psutil.Popen(grade_command(folder, out, "--jobs", 1), stderr=subprocess.PIPE, text=True)
    wait_for(lambda: (out / "kim/results.json").exists() and len(run.children(recursive=True)) > 1)
    started = run.children(recursive=True)
    run.send_signal(how)
    told = "Run the same command again" in run.communicate()[1]
    assert (told, run.returncode) == ((False, -how) if how == signal.SIGKILL else (True, 130))
    wait_for(lambda: not any(map(alive, started)))
    assert not (out / "grades.csv").exists()
    assert all(json.loads(path.read_bytes()) for path in out.rglob("*.json"))
    write(folder, {"lee.py": BLANK})
    # As a kill in the middle of a write leaves them, for files that are not written again.
    drafts = [f"kim/{DRAFT.format('results.json')}", f".rlgrade/results/{DRAFT.format('0.json')}"]
    write(out, dict.fromkeys([*drafts, ".my notes.draft"], "half"))
    assert "Unchanged since an earlier run: 1." in run_grade(folder, out)
    assert scores(out) == {"kim": BEGUN_SCORE, "lee": 0}
    assert [path.name for path in out.rglob("*.draft")] == [".my notes.draft"]


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler on loopback, and its two workers."""
    pytest.importorskip("distributed")
    about = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", about]
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *common], stderr=subprocess.DEVNULL)
        for role in (["scheduler", "--port", "0"], worker, worker)
    ]
    try:
        wait_for(lambda: about.exists() and about.read_text().rstrip().endswith("}"))
        yield (
            json.loads(about.read_text())["address"],
            [psutil.Process(p.pid) for p in processes[1:]],
        )
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_grades(cluster, tmp_path):
    address, workers = cluster
    files = {f"student{n}.py": f"{(BEGUN, BLANK)[n % 2]}# {n}" for n in range(5)}
    folder = write(tmp_path / "class", files | {"empty.py": ""})
    run_grade(folder, tmp_path / "here")
    options = ["--scheduler", address, "--jobs", 2]
    run = subprocess.Popen(
        grade_command(folder, tmp_path / "there", *options), stdout=subprocess.PIPE
    )

    def busy():
        return [w for w in workers if len(w.children(recursive=True)) > 1]

    wait_for(lambda: (victims := busy()) and not victims[0].kill())
    assert b"Confinement: none" not in run.communicate()[0] and run.returncode == 0
    assert grades(tmp_path / "there") == grades(tmp_path / "here")


@pytest.mark.slow
def test_the_example_class(tmp_path):
    subprocess.run([*RLGRADE, "grade", LAB, "--example", "--out", tmp_path], check=True)
    found = scores(tmp_path)
    assert found["reference"] == found["other-style"] == 100 and found["skeleton"] == 0
    assert 100 > found["one-mistake"] > found["two-mistakes"] > found["many-mistakes"] > 0


def test_a_cluster_that_cannot_grade_stops_the_run(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("rlgrade.staff.classroom.scoring.cluster.WAIT_SECONDS", 1)
    job = Job(LAB, True, "another digest", Key({}, {}), Course())
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    with (
        distributed.LocalCluster(n_workers=1, processes=False, **options) as local,
        connected(local.scheduler_address) as (grade_there, _),
    ):
        with pytest.raises(UserError, match="another version of the kit"):
            grade_there(job, None)
        local.scale(0)
        wait_for(lambda: not local.workers)
        with pytest.raises(UserError, match="has no workers"):
            grade_there(job, None)
