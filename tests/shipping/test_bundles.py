"""What is in the zips, and what must not be."""

import ast
import json
import re
import zipfile

import nbformat
import pytest

from rlgrade import course, intake
from rlgrade.authoring.skeleton import BLOCK, skeleton
from rlgrade.grading import key
from rlgrade.staff.shipping import contents
from rlgrade.submission import code_of
from support import RLGRADE, reference

KINDS = ("handout", "gradescope", "otter")
each_lab = pytest.mark.parametrize("lab", course.names())


def texts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


@each_lab
def test_no_bundle_holds_a_line_of_a_solution_or_a_staff_tool(lab, built):
    given = skeleton(reference(lab))
    blocks = [block["code"] for block in BLOCK.finditer(reference(lab))]
    lines = {line.strip() for code in blocks for line in code.splitlines()}
    secret = {line for line in lines if len(line) >= 40 and line not in given}
    assert secret
    for kind in KINDS:
        for name, text in texts(built(lab, kind)).items():
            assert [line for line in secret if line in text] == [], name
            assert not re.search("/(authoring|audit|shipping|classroom|__pycache__)/", name)
            assert not re.search("commands/(?!__init__|check|run)", name)
            assert "solutions/" not in name or (kind != "handout" and name.endswith("/key.json"))


@each_lab
def test_a_handout_holds_no_hidden_case_and_no_model_answer(lab, built):
    everything = "\n".join(texts(built(lab, "handout")).values())
    answers = key.load(lab, hidden=True)
    public, hidden = (
        {
            json.dumps(inputs, separators=(",", ":"))
            for entry in entries.values()
            for cases in entry["cases"].values()
            for inputs, _ in cases
        }
        for entries in (answers.public, answers.secret)
    )
    hidden -= public
    questions = (course.public_folder(lab) / "answers.md").read_text().splitlines()
    model = set((course.secret_folder(lab) / "answers.md").read_text().splitlines())
    for secrets in (hidden, model - set(questions)):
        long = [secret for secret in secrets if len(secret) >= 60]
        assert long
        assert [secret for secret in long[:300] if secret in everything] == []


@each_lab
@pytest.mark.parametrize("kind", KINDS)
def test_every_import_of_the_kit_is_in_the_bundle(lab, kind, built):
    files = texts(built(lab, kind))
    modules = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in files}
    shipped = {name[name.rindex("rlgrade.") :] for name in modules if "rlgrade." in name}
    for name, text in files.items():
        if name.endswith(".py"):
            for module in re.findall(r"^\s*from (rlgrade\.[\w.]+) import", text, re.MULTILINE):
                assert module in shipped, name


@each_lab
def test_the_notebook_is_the_script_with_a_check_after_each_question(lab, built):
    files = texts(built(lab, "handout"))
    script, text = files[f"{lab}/{lab}.py"], files[f"{lab}/{lab}.ipynb"]
    code = "\n".join(cell for _, cell in code_of("a.ipynb", text.encode()))
    assert list(map(ast.dump, ast.parse(code).body)) == list(
        map(ast.dump, ast.parse(script).body[1:])
    )
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    for question in key.load_lab(lab).questions:
        place = sources.index(f'grader.check("{question.id}")')
        assert f"TODO ({question.id})" not in "".join(sources[place:])
        assert f"{lab}/tests/{question.id}.py" in files


@pytest.mark.parametrize("kind", ["lab03.py", "lab03.ipynb"])
def test_the_work_is_found_in_a_handout_that_is_handed_back(handout, kind):
    work = handout / kind
    work.write_text(work.read_text().replace("raise NotImplementedError", "return 1", 1))
    submission, notes = intake.find("lab03", handout.parent)
    assert (submission.main, notes) == (kind, [])


def test_links_and_hidden_files_stay_out(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name in ("kept.py", ".ipynb_checkpoints/solved.py", "notes.txt"):
        (tmp_path / name).write_text("")
    (tmp_path / "link.py").symlink_to(tmp_path / "notes.txt")
    assert list(contents.read(tmp_path, contents.LAB_FILES)) == ["kept.py"]


@pytest.mark.slow
def test_the_command_builds_the_same_bytes_again(built, run, tmp_path):
    run(*RLGRADE, "build", "lab03", "--out", "new/dist", cwd=tmp_path)
    made = {path.name: path.read_bytes() for path in (tmp_path / "new/dist").iterdir()}
    assert made == {f"lab03-{kind}.zip": built("lab03", kind).read_bytes() for kind in KINDS}
