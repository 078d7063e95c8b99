"""Which file is graded, and what a student is told when none can be."""

import os

import pytest

from intake.handins import BEGUN, BLANK, LAB, SOLVED, notebook, tarred, write, zipped
from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.errors import Ungradable
from rlgrade.intake import find
from rlgrade.submission import code_of

OTHER = next(name for name in course.names() if name != LAB)
KIT = {"rlgrade/__init__.py": "", "rlgrade/labs/lab03.py": BEGUN, "test_lab03.py": "import lab03"}
SOLVED_NOTEBOOK, BLANK_NOTEBOOK = notebook("!pip install gym", SOLVED), notebook(BLANK)

FOUND = {
    "a browser's copy": {"lab03 (1).py": SOLVED},
    "capitals": {"Lab03.PY": SOLVED},
    "a resubmission": {"lab03-2.py": SOLVED},
    "any name": {"kim's work.py": SOLVED, "plots.py": "import matplotlib"},
    "saved as text": {"lab03.py.txt": SOLVED},
    "a notebook": {"lab03.ipynb": SOLVED_NOTEBOOK},
    "a notebook saved as text": {"lab03.ipynb.txt": SOLVED_NOTEBOOK},
    "a notebook saved by a browser": {"lab03.ipynb.json": SOLVED_NOTEBOOK},
    "a notebook renamed to a script": {"lab03.py": SOLVED_NOTEBOOK},
    "a BOM and CRLF": {"lab03.py": "\ufeff" + SOLVED.replace("\n", "\r\n")},
    "deep in folders": {"a/b/c/lab03.py": SOLVED},
    "the wrong lab's name": {f"{OTHER}.py": SOLVED},
    "beside another lab": {"mine.py": SOLVED, f"{OTHER}.py": reference(OTHER)},
    "a zip from macOS": {"k.zip": zipped({"k/lab03.py": SOLVED, "__MACOSX/k/._lab03.py": b"\0"})},
    "a zip from Windows": {"k.zip": zipped({"k\\lab03.py": SOLVED})},
    "a tar.gz": {"k.tar.gz": tarred({"./": "", "./k/lab03.py": SOLVED})},
    "a tar.xz": {"k.tar.xz": tarred({"lab03.py": SOLVED}, mode="w:xz")},
    "a tar named zip": {"k.zip": tarred({"BZ/lab03.py": SOLVED}, mode="w")},
    "a zip in a zip": {"k.zip": zipped({"inner.ZIP": zipped({"lab03.py": SOLVED})})},
    "a link within": {"k.zip": zipped({"a/code": SOLVED}, {"lab03.py": "a/code"})},
    "the exact name first": {"lab03.py": SOLVED, "lab03 (1).py": BEGUN, "lab03_old.py": BLANK},
    "the top before a backup": {"lab03.py": SOLVED, "old/lab03.py": BEGUN},
    "equal copies": {"lab03 (1).py": SOLVED, "lab03 (2).py": SOLVED.replace("\n", "\r\n")},
    "a checkpoint": {"a.ipynb": SOLVED_NOTEBOOK, ".ipynb_checkpoints/a.ipynb": notebook(BEGUN)},
    "the handout, as a script": {"lab03.py": SOLVED, "lab03.ipynb": BLANK_NOTEBOOK, **KIT},
    "the handout, as a notebook": {"lab03.py": BLANK, "lab03.ipynb": SOLVED_NOTEBOOK, **KIT},
    "the handout, with a copy": {"lab03.py": BLANK, "lab03_kim.py": SOLVED, **KIT},
    "the handout, with a zip": {"lab03.py": BLANK, "done.zip": zipped({"lab03.py": SOLVED})},
    "a script given up": {"lab03.py": BEGUN, "lab03.ipynb": SOLVED_NOTEBOOK},
    "a notebook given up": {"lab03.py": SOLVED, "lab03.ipynb": notebook(BEGUN)},
    "a notebook of trials": {"lab03 (1).py": SOLVED, "lab03.ipynb": notebook("import lab03")},
    "an empty namesake": {"lab03.py": "", "lab03.ipynb": SOLVED_NOTEBOOK},
    "a corrupt extra": {"lab03.py": SOLVED, "plots.zip": b"PK\3\4 oops"},
    "a virtual environment": {
        "k.zip": zipped(
            {"lab03.py": SOLVED, "env/pyvenv.cfg": "", **{f"env/{n}": "" for n in range(5001)}},
            {"env/bin/python": "/usr/bin/python3"},
        )
    },
}

REFUSED = {
    "nothing": ({"empty/": ""}, "No lab file.*holds nothing"),
    "no code": ({"report.pdf": "%PDF"}, "No lab file.*lab03.py.*report.pdf"),
    "other code": ({"hello.py": "print('hello')"}, "No lab file.*hello.py"),
    "another lab": ({f"{OTHER}.py": reference(OTHER)}, f"another lab's file: it is for {OTHER}"),
    "another lab, renamed": ({"lab03.py": reference(OTHER)}, "another lab's file"),
    "another lab, begun": ({f"{OTHER}.py": "def train(): pass"}, "another lab's file"),
    "two that differ": ({"a.py": SOLVED, "b.py": BEGUN}, "differ: a.py, b.py"),
    "two copies": ({"lab03 (1).py": SOLVED, "lab03 (2).py": BLANK}, "More than one.*differ"),
    "two folders": ({"a/lab03.py": SOLVED, "b/lab03.py": BEGUN}, "differ: a/lab03.py, b/lab03.py"),
    "empty": ({"lab03.py": ""}, "lab03.py is empty"),
    "only spaces": ({"kim.py": "\ufeff \r\n"}, "kim.py is empty"),
    "empty, with a helper": ({"lab03.py": "", "util.py": "def train(): pass"}, "lab03.py is empty"),
    "UTF-16": ({"lab03.py": SOLVED.encode("utf-16")}, "UTF-16"),
    "a broken notebook": ({"lab03.ipynb": SOLVED_NOTEBOOK[:-9]}, "not a readable notebook"),
    "a cut zip": ({"k.zip": zipped({"lab03.py": SOLVED})[:-40]}, "k.zip is a corrupt archive"),
    "a cut tar.gz": ({"k.tgz": tarred({"lab03.py": SOLVED})[:-90]}, "k.tgz is a corrupt archive"),
    "an empty archive file": ({"k.zip": ""}, "k.zip is a corrupt archive"),
    "a RAR": ({"k.rar": b"Rar!\x1a\x07"}, "RAR or 7z"),
}


def code(submission):
    return "\n".join(
        text for _, text in code_of(submission.main, submission.files[submission.main])
    )


@pytest.mark.parametrize("case", FOUND)
def test_the_solved_file_is_found(case, tmp_path):
    submission, _ = find(LAB, write(tmp_path, FOUND[case]))
    assert code(submission).endswith(SOLVED)


@pytest.mark.parametrize("case", REFUSED)
def test_the_cause_is_named(case, tmp_path):
    files, message = REFUSED[case]
    with pytest.raises(Ungradable, match=message):
        find(LAB, write(tmp_path, files))


def test_a_choice_between_files_is_told(tmp_path):
    _, notes = find(LAB, write(tmp_path, FOUND["the exact name first"]))
    assert notes == ["Graded lab03.py, and not lab03 (1).py, lab03_old.py."]


def test_the_handouts_own_files_are_not_worth_a_note(tmp_path):
    assert find(LAB, write(tmp_path, FOUND["the handout, as a script"]))[1] == []


def test_an_untouched_handout_is_graded_as_it_is(tmp_path):
    files = {
        "lab03.py": BLANK,
        "lab03.ipynb": BLANK_NOTEBOOK,
        "util.py": "def train(): pass",
        **KIT,
    }
    assert code(find(LAB, write(tmp_path, files))[0]) == BLANK


def test_helpers_and_data_come_along_but_not_the_kit(tmp_path):
    files = {
        "lab03 (1).py": "from agents import *\nimport lib.a, rlgrade\nTABLE = 'q.npy'",
        "agents.py": SOLVED,
        "lib/a.py": "",
        "q.npy": "",
    }
    inside = {f"k/{name}": text for name, text in (files | KIT | {"report.pdf": ""}).items()}
    submission, _ = find(LAB, write(tmp_path, {"k.zip": zipped(inside)}) / "k.zip")
    assert submission.main == "lab03 (1).py"
    assert set(submission.files) == set(files)


def test_every_file_passed_on_can_be_written_anywhere(tmp_path):
    odd = ["a.py", "A.py", "a.py/b.py", "x" * 300 + ".py", "bell\a.py", "c:d.py"]
    archive = zipped({"why?\n.py": f"{SOLVED}'*.py'", **dict.fromkeys(odd, "x = 1")})
    submission, _ = find(LAB, write(tmp_path, {"k.zip": archive}))
    assert sorted(name.lower() for name in submission.files) == ["a.py", "lab03.py"]


def test_a_link_out_of_a_folder_is_never_read(tmp_path):
    write(tmp_path, {"kim/lab03.py": SOLVED, "lee/": ""})
    (tmp_path / "lee/lab03.py").symlink_to("../kim/lab03.py")
    (tmp_path / "lee/more").symlink_to(tmp_path / "kim")
    with pytest.raises(Ungradable, match="link that leads outside it: lab03.py"):
        find(LAB, tmp_path / "lee")


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "data.txt")
    assert (
        find(LAB, write(tmp_path, {"lab03.py": f"{SOLVED}'data.txt'"}))[0].files["data.txt"] == b""
    )
