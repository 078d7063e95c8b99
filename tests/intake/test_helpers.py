"""One rule gathers a submission's files, for every front end."""

import gzip
from pathlib import Path

import pytest

from intake.handins import BEGUN, BLANK, LAB, SOLVED, notebook, write, zipped
from rlgrade import course
from rlgrade.grading.grader import grade
from rlgrade.intake import find, helpers
from rlgrade.intake.choice import submission_in
from rlgrade.intake.listing import listing
from rlgrade.intake.shared_folder import helpers_in_shared_folder
from rlgrade.intake.student_files import StudentFiles
from rlgrade.student import history
from rlgrade.submission import Submission
from support import reference

# What else lies in a student's folder.
CLUTTER = {
    "lab03.ipynb": notebook(BLANK),
    "README.md": "",
    "answers.md": "",
    "curve.png": "",
    "scratch.py": "",
    "big.bin": "",
    "tests/evaluate.py": "",
    "rlgrade_lab03/rlgrade/__init__.py": "",
    "rlgrade_lab03/rlgrade/labs/key.json": "",
    "env/pyvenv.cfg": "",
    "env/lib/x.csv": "",
    ".venv/chart.csv": "",
    "results/results.json": "",
    "results/index.html": "",
    "results/3a.png": "",
}
READS = {
    "open('chart.tsv')": ["chart.tsv"],
    'open("kim\'s chart")': ["kim's chart"],
    "open('chart.md')": ["chart.md"],
    "open('data/chart.csv')": ["data/chart.csv"],
    "open('.\\\\data\\\\chart.csv')": ["data/chart.csv"],
    "Path(__file__).parent / 'data' / name": ["data/chart.csv", "data/more/b.dat"],
    "open(f'{HERE}/map{n:02}.txt')": ["map01.txt", "map02.txt"],
    "open('map%d.txt' % n)": ["map1.txt"],
    "open(name + '.tsv')": ["a.tsv"],
    "open('map_' + name)": ["map_small"],
    "glob('*.csv')": ["a.csv", "b.csv"],
    "Path(__file__).with_suffix('.json')": ["lab03.json"],
    "import tiles": ["tiles.py"],
    "try: import os, tiles\nexcept ImportError: pass": ["tiles.py"],
    "import_module('kit.tiles')": ["kit/__init__.py", "kit/tiles.py"],
    "from kit.tiles import x": ["kit/__init__.py", "kit/tiles.py", "kit/table.dat"],
    "sys.path.append('lib')": ["lib/tiles.py"],
    "savefig('curve.png'); savefig('results/3a.png'); print(f'{x}', 'env')": [],
}


def pointed_at(path):
    handed_in = StudentFiles([*listing(path), *helpers_in_shared_folder(path)])
    return submission_in(LAB, handed_in), handed_in.notes


@pytest.mark.parametrize("line", READS)
def test_every_front_end_gathers_the_same_files(tmp_path, monkeypatch, line):
    source = f"{BEGUN}\n{line}\n"
    wanted = {"lab03.py": source.encode(), **dict.fromkeys(READS[line], b"x = 1")}
    folder = write(tmp_path / "kim", CLUTTER | wanted)
    write(tmp_path, {"kim.zip": zipped({f"kim/{n}": d for n, d in (CLUTTER | wanted).items()})})
    monkeypatch.chdir(folder)
    assert Submission.from_file(Path("lab03.py")).files == wanted
    assert history.submission(LAB, [source]).files == wanted
    assert find(LAB, folder)[0].files == wanted
    assert find(LAB, tmp_path / "kim.zip")[0].files == wanted
    assert pointed_at(folder / "lab03.py")[0].files == wanted


def test_what_a_helper_names_comes_too_and_an_archive_stays_packed(tmp_path):
    files = {
        "lab03.py": BEGUN + "import a",
        "a.py": "import b",
        "b.py": "'q.csv.gz', 'maps.zip'",
        "q.csv.gz": gzip.compress(b"1"),
        "maps.zip": zipped({"m.txt": ""}),
    }
    write(tmp_path, files)
    assert Submission.from_file(tmp_path / "lab03.py").files.keys() == files.keys()
    assert find(LAB, tmp_path)[0].files.keys() == files.keys()


@pytest.mark.parametrize("lab", course.names())
def test_written_work_and_results_are_no_part_of_any_labs_submission(tmp_path, lab):
    files = CLUTTER | {"answers.txt": "", "report.pdf": "", f"{lab}.py": reference(lab)}
    assert list(Submission.from_file(write(tmp_path, files) / f"{lab}.py").files) == [f"{lab}.py"]


def test_check_tells_what_grading_will_leave_out(tmp_path, monkeypatch):
    monkeypatch.setattr(helpers, "MAX_IN_FOLDER", 2)
    files = {"lab03.py": BEGUN + "'big.npy', 'many', 'link.txt'", "big.npy": bytes(20_000_001)}
    folder = write(tmp_path / "kim", files | {f"many/{n}": "" for n in range(3)})
    (folder / "link.txt").symlink_to(write(tmp_path, {"other.txt": ""}) / "other.txt")
    own, (handed, notes) = Submission.from_file(folder / "lab03.py"), find(LAB, folder)
    assert list(own.files) == list(handed.files) == ["lab03.py"]
    for told in (own.notes, notes):
        for words in ("limit of 20 MB", "more than 2 files", "link that leads outside"):
            assert words in " ".join(told)

    report = grade(LAB, own, questions=["evaluate"], hidden=False, confined=False)
    assert report.notes == list(own.notes)


def test_one_file_in_a_shared_folder_gets_nobody_elses(tmp_path):
    theirs = {
        "kim.py": SOLVED,
        "lee/work/lab03.py": BEGUN,
        "lee/chart.csv": "",
        "max.zip": zipped({"lab03.py": SOLVED}),
        "lab04.py": reference("lab04"),
        "out/.rlgrade/state.json": "",
        "out/grades.csv": "",
        "ned_chart.csv": "",
    }
    greedy = "import kim, lab04, tiles\n'lee/chart.csv', 'max.zip', 'out', '*.csv', '*.py', 'x'"
    write(tmp_path, theirs | {"ola.py": BEGUN + greedy, "tiles.py": "x = 1"})
    (tmp_path / "x").symlink_to("kim.py")
    submission, notes = pointed_at(tmp_path / "ola.py")
    assert list(submission.files) == ["ola.py", "tiles.py"]
    assert "kim.py may be someone else's" in " ".join(notes)


def test_one_file_in_the_checkout_does_not_get_the_solutions(tmp_path, monkeypatch):
    write(tmp_path, {"kim.py": BEGUN + "'solutions'", "solutions/lab03/key.json": ""})
    submission_in(LAB, StudentFiles(listing(tmp_path / "kim.py")))  # reads the real skeletons
    monkeypatch.setattr(course, "ROOT", tmp_path)
    assert list(pointed_at(tmp_path / "kim.py")[0].files) == ["kim.py"]
