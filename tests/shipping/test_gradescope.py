"""The Gradescope zip, unpacked into the documented layout and really run on Python 3.10."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from needs import need
from shipping import front_ends
from support import KERNEL_OPEN, inserted, reference

# Without libseccomp, setup.sh would install it on this machine.
pytestmark = pytest.mark.needs("bash", "confinement", "python3.10")

TOP = "score execution_time output output_format test_output_format visibility stdout_visibility"
TOP += " extra_data leaderboard tests"
TEST = "score max_score status name number output output_format tags visibility extra_data"
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
old_kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
old_kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
old_kernel.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture(scope="module")
def root(built, run):
    """/autograder after setup.sh, with a Python that any user can read, as Ubuntu's is."""
    with tempfile.TemporaryDirectory() as name:
        home, prefix = Path(name), need("python3.10")
        home.chmod(0o755)
        root, python = home / "autograder", home / "python/bin/python3"
        python.parent.mkdir(parents=True)
        if all(folder.stat().st_mode & 1 for folder in [prefix, *prefix.parents]):
            python.symlink_to(prefix / "bin/python3.10")
        else:
            shutil.copy(prefix / "bin/python3.10", python)
            unused = shutil.ignore_patterns("test", "site-packages", "*.a", "*.opt-?.pyc")
            shutil.copytree(prefix / "lib", home / "python/lib", symlinks=True, ignore=unused)
        for folder in ("source", "submission", "results"):
            (root / folder).mkdir(parents=True)
        run(sys.executable, "-m", "zipfile", "-e", built("lab03", "gradescope"), "source", cwd=root)
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "submission_metadata.json").write_text('{"previous_submissions": []}')
        run("bash", root / "source/setup.sh", cwd="/", PATH=f"{python.parent}:{os.environ['PATH']}")
        version = run(root / "environment/bin/python", "-V", cwd="/")
        assert version.startswith("Python 3.10.")
        yield root


def start(root, files, *wrapper):
    shutil.rmtree(root / "submission")
    (root / "submission").mkdir()
    (root / "results/results.json").unlink(missing_ok=True)
    for name, text in files.items():
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_text(text)
    return psutil.Popen([*wrapper, root / "run_autograder"], cwd=root)


def read(root):
    """results.json, which must hold only what Gradescope documents."""
    results = json.loads((root / "results/results.json").read_bytes())
    assert results.keys() <= set(TOP.split())
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert sum(test["max_score"] for test in results["tests"]) == 100
    for test in results["tests"]:
        assert test.keys() <= set(TEST.split())
        assert test.get("status", "passed") in ("passed", "failed")
        assert test["visibility"] in ("visible", "after_published")
        assert isinstance(test["number"], str)
    return results


def submit(root, files, *wrapper):
    """The results, from a run whose processes together stay within the container's memory."""
    grader, peak = start(root, files, *wrapper), 0
    while grader.poll() is None:
        with suppress(psutil.Error):
            family = [grader, *grader.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
        time.sleep(0.1)
    assert grader.returncode == 0
    assert 0 < peak < 768 * 10**6
    return read(root)


def test_the_scripts_are_executable_in_the_zip(built):
    with zipfile.ZipFile(built("lab03", "gradescope")) as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111


@pytest.mark.parametrize("name", ["reference", "skeleton", "mistaken"])
def test_the_score_is_the_graders(root, programs, report_on, name):
    results, report = submit(root, {"lab03.py": programs[name]}), report_on(name)
    assert results["score"] == report.score
    assert {"reference": 100, "skeleton": 0}.get(name, report.score) == report.score
    final = [test for test in results["tests"] if test["visibility"] == "after_published"]
    about = [(test["tags"], test["extra_data"]) for test in final if test["number"] < "3"]
    assert [(tags, data["outcome"], data["mistakes"]) for tags, data in about] == [
        ([q.id], q.outcome, list(q.mistakes))
        for q in report.questions
        if not (q.optional and q.outcome == "not_started")
    ]
    assert "not your grade" in results["output"]
    assert "seccomp" in results["extra_data"]["confinement"]
    if name == "reference":
        cliff = next(test for test in results["tests"] if test["tags"] == ["cliff"])
        assert "optimal" in cliff["output"].lower()
        assert "→" in cliff["output"]


@pytest.mark.needs("root")
def test_without_landlock_an_upload_is_unprivileged_and_reaches_nothing_of_ours(root, programs):
    secrets = ["source/rlgrade/labs/solutions/lab03/key.json", "submission_metadata.json"]
    tries = [f"kernel_open({str(root / secret)!r})" for secret in secrets]
    tries += [f"kernel_open({str(root / 'results/results.json')!r}, os.O_WRONLY)"]
    tries += ["assert os.getuid() == 0"]
    hungry, _ = inserted(programs["skeleton"], "evaluate", "b'x' * 2**33")
    files = {
        "lab03.py": "\n".join([hungry, KERNEL_OPEN, "import os", *tries]),
        "numpy.py": "raise SystemExit",
        "rlgrade/__init__.py": "raise SystemExit",
    }
    results = submit(root, files, sys.executable, "-c", WITHOUT_LANDLOCK)
    assert {"file modes", "an unprivileged user"} <= set(results["extra_data"]["confinement"])
    assert results["output"].count("PermissionError") == 3
    assert "AssertionError" in results["output"]
    assert "out of memory" in json.dumps(results["tests"])


def test_another_labs_file_is_named_as_such(root):
    results = submit(root, {"work.py": reference("lab05")})
    assert results["score"] == 0
    assert "it is for lab05" in results["output"]


def test_a_grader_that_is_killed_leaves_what_was_earned(root, programs):
    # The last question waits for long enough to be caught.
    wait = "__import__('threading').Event().wait(1)"
    slow, _ = inserted(programs["reference"], "exploring_starts", wait)
    grader = start(root, {"lab03.py": slow})
    while not (root / "results/results.json").exists() or not read(root)["score"]:
        assert grader.poll() is None
        time.sleep(0.05)
    for process in grader.children():
        process.kill()
    assert grader.wait() != 0
    assert read(root)["score"] > 0
    assert "stopped before it had finished" in read(root)["output"]


def test_a_grader_that_cannot_start_says_so(root, tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "submission").mkdir()
    shutil.copy(root / "source/not-run.json", tmp_path / "source")
    shutil.copy(root / "run_autograder", tmp_path)
    assert start(tmp_path, {}).wait() != 0
    assert "not your fault" in read(tmp_path)["output"]
    assert {test["extra_data"]["outcome"] for test in read(tmp_path)["tests"]} == {"grader_error"}


def test_a_file_gets_one_score_from_every_front_end_bare_or_crowded(root, built, handout, tmp_path):
    """It stands here because the barest of them is this file's image, on Python 3.10."""
    pythons = {"bare": front_ends.bare_python(tmp_path / "bare"), "crowded": sys.executable}
    found = {}
    for kind, python in pythons.items():
        probe = subprocess.run([python, "-c", "import pandas, matplotlib"], capture_output=True)
        assert (probe.returncode == 0) == (kind == "crowded")
        here = front_ends.grade(python, tmp_path / f"{kind} here")
        with front_ends.cluster(python, tmp_path) as address:
            there = front_ends.grade(python, tmp_path / f"{kind} there", "--scheduler", address)
        for name, files in front_ends.CLASS.items():
            found[name, kind, "grade"], found[name, kind, "cluster"] = here[name], there[name]
            found[name, kind, "check"] = front_ends.check(python, handout, files)
            found[name, kind, "pytest"] = front_ends.pytest(python, handout, files)
    for name, files in front_ends.CLASS.items():
        found[name, "bare", "Gradescope"] = front_ends.gradescope(submit(root, files))
        # Otter itself brings pandas and IPython.
        otter = front_ends.otter(built("lab03", "otter"), tmp_path / f"otter {name}", files)
        found[name, "crowded", "Otter"] = otter

    for way, (points, told) in found.items():
        earned = {id: score for id, score in points.items() if score}
        assert earned == front_ends.POINTS[way[0]], (way, told)
        assert front_ends.REFUSAL in " ".join(told.split()), way
