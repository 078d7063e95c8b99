"""The real Otter: `otter run`, `otter check`, and the notebook in a real kernel."""

import json
import os
import pickle
import re
import zipfile

import nbformat
import otter.check
import otter.run
import pytest
from nbclient import NotebookClient
from otter.utils import chdir

from needs import need
from rlgrade import course
from rlgrade.grading import key
from rlgrade.results import Outcome
from rlgrade.staff.shipping.contents import pinned
from rlgrade.staff.shipping.notebook import notebook
from rlgrade.student import history
from support import reference

PROGRAMS = ["reference", "skeleton", "mistaken"]


@pytest.fixture
def otter_run(built, tmp_path, monkeypatch):
    need("confinement")
    monkeypatch.setenv("PATH", os.environ["PATH"])  # Otter adds to it

    def run(path):
        otter.run.main(str(path), autograder=built("lab03", "otter"), output_dir=tmp_path)
        return json.loads((tmp_path / "results.json").read_bytes())

    return run


@pytest.mark.parametrize("name", PROGRAMS)
def test_otter_run_gives_the_graders_score(otter_run, programs, report_on, name, tmp_path):
    # Each of these lines would stop Otter, had it run the file itself.
    accidents = b"\n# caf\xe9\ninput()\nimport os\nos._exit(0)\n"
    (tmp_path / "lab03.py").write_bytes(programs[name].encode() + accidents)
    results, report = otter_run(tmp_path / "lab03.py"), report_on(name)
    assert results["score"] == pytest.approx(report.score, abs=1e-9)
    summary, *tests = results["tests"]
    assert {t["name"]: (t["score"], t["max_score"]) for t in tests if t["max_score"]} == {
        question.id: (question.score, question.points) for question in report.required
    }
    assert {test["visibility"] for test in tests} == {"after_published"}
    assert (summary["status"] == "passed") == (name == "reference")
    assert "(all cases)" not in summary["output"]
    assert "not your grade" in results["output"]


def test_an_upload_replaces_nothing_of_ours_and_runs_only_in_the_sandbox(
    otter_run, programs, tmp_path
):
    mark = tmp_path / "escaped"
    escape = f"open({str(mark)!r}, 'w')"

    class Log:
        def __reduce__(self):
            return exec, (escape,)

    work = nbformat.reads(notebook(key.load_lab("lab03"), programs["skeleton"]), 4)
    work.cells.append(nbformat.v4.new_code_cell(f"{escape}\nraise ValueError('<b>bold</b>')"))
    with zipfile.ZipFile(tmp_path / "upload.zip", "w") as upload:
        upload.writestr("lab03.ipynb", nbformat.writes(work))
        upload.writestr(".OTTER_LOG", pickle.dumps(Log()))
        for name in ("otter.py", "ipykernel_launcher.py", "tests/sarsa.py", "rlgrade/__init__.py"):
            upload.writestr(name, escape)
        upload.writestr("rlgrade-kit/rlgrade/__init__.py", escape)
    results = otter_run(tmp_path / "upload.zip")
    assert results["score"] == 0
    assert "Not started" in results["tests"][0]["output"]
    assert "&lt;b&gt;bold" in results["output"]
    assert not mark.exists()


@pytest.mark.parametrize("name", PROGRAMS)
def test_otter_check_gives_the_graders_verdicts(handout, programs, report_on, name, capsys):
    (handout / "lab03.py").write_text(programs[name])
    with chdir(handout):
        otter.check.main("lab03.py")
    printed = capsys.readouterr().out
    report = report_on(name, hidden=False)
    failed = [
        check
        for question in report.questions
        for check in question.checks
        if not check.verdict.passed
        and not (question.optional and question.outcome is Outcome.NOT_STARTED)
    ]
    titles = re.findall(r"^ +(.*) result:\n +❌", printed, re.MULTILINE)
    assert sorted(titles) == sorted(check.title for check in failed)
    told = ["".join(check.verdict.detail.partition("\n")[0].split()) for check in failed]
    assert all(line in "".join(printed.split()) for line in told)  # long lines are wrapped
    assert ("All tests passed!" in printed) == (name == "reference")


def solved_notebook_outputs(lab, source, folder, more=()):
    """What each check cell shows."""
    work = nbformat.reads(notebook(key.load_lab(lab), source), 4)
    work.cells += map(nbformat.v4.new_code_cell, more)
    NotebookClient(work, resources={"metadata": {"path": str(folder)}}).execute()
    checks = [cell for cell in work.cells if cell.source.startswith("grader.check")]
    return [cell.outputs[-1]["data"]["text/plain"] for cell in checks]


def test_the_solved_notebook_passes_in_a_real_kernel_and_follows_an_edit(built, programs, tmp_path):
    # As on Colab: nothing but the zip is there.
    (tmp_path / "lab03-handout.zip").write_bytes(built("lab03", "handout").read_bytes())
    (stub,) = (c for c in history.cells_of(programs["skeleton"]) if "TODO (td_update)" in c)
    # Whatever this kernel has, the checks run on the grader's versions.
    versions = "def evaluate(*args, **options): raise ValueError(np.__version__ + gym.__version__)"
    more = [stub, 'grader.check("sarsa")', versions, 'grader.check("evaluate")']
    *solved, edited, seen = solved_notebook_outputs("lab03", programs["reference"], tmp_path, more)
    assert len(solved) == len(key.load_lab("lab03").questions)
    assert all("All test cases passed" in output for output in solved), solved
    assert "`update` is a stub" in edited
    assert pinned("numpy") + pinned("gymnasium") in seen


@pytest.mark.slow
@pytest.mark.parametrize("lab", course.names())
def test_every_labs_solved_notebook_passes(lab, built, tmp_path):
    (tmp_path / f"{lab}-handout.zip").write_bytes(built(lab, "handout").read_bytes())
    outputs = solved_notebook_outputs(lab, reference(lab), tmp_path)
    assert [output for output in outputs if "All test cases passed" not in output] == []


def test_a_cell_that_is_run_again_replaces_its_old_self_and_brings_its_subclasses():
    parent, child, grandchild = "class A: x = 1", "class B(A): pass", "class C(B): pass"
    run = ["import os", parent, child, grandchild, "X = 2", "class A: x = X", "import os"]
    assert history.current(run) == ["X = 2", "class A: x = X", child, grandchild, "import os"]
