"""Who handed in what: one submission or a class, plain or as a platform names it."""

import re
from datetime import datetime, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.handins import BEGUN, BLANK, FURTHER, LAB, notebook, tarred, write, zipped
from rlgrade.errors import Ungradable, UserError
from rlgrade.intake.student_files import StudentFiles
from rlgrade.staff.classroom.downloads import download
from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.platforms import PLATFORMS
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import assign_folders
from rlgrade.staff.commands.grade import LAYOUTS

ONE = {"lab03.py": BEGUN}
TWO = {"kim/lab03.py": BEGUN, "lee/lab03.py": FURTHER}


def read(path, skip=(), source=None):
    """Each student's files, or the reason that there are none."""

    def files(entry):
        try:
            return {file.path: file.read().decode() for file in StudentFiles(entry.files()).files}
        except Ungradable as error:
            return str(error)

    with download.opened(LAB, path, skip, source) as entries:
        return {
            folder.name: files(folder.entry)
            for folders in assign_folders(entries, [])
            for folder in folders
        }


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.fixture(params=["folder", "zip", "tar.gz", "enclosed"])
def as_download(request, tmp_path):
    def make(files):
        if request.param == "folder":
            return write(tmp_path / "cs101", files)
        if request.param == "enclosed":
            files = under("submissions", files) | {"__MACOSX/._x": ""}
        name, pack = ("cs101.tgz", tarred) if request.param == "tar.gz" else ("cs101.zip", zipped)
        return write(tmp_path, {name: pack(files)}) / name

    return make


@pytest.mark.parametrize(
    "files",
    [
        ONE,
        {"lab03 (1).py": BEGUN, "lab03 (2).py": FURTHER},
        ONE | {"tiles.py": "", "answers.md": "", "figures/a.png": ""},
        ONE | {"lab03_old.py": BLANK, "backup/lab03.py": BLANK, "v2/lab03.py": BLANK},
        ONE | {"lab03.ipynb": notebook(BLANK), "rlgrade/__init__.py": "", "tests/conftest.py": ""},
        ONE | {"draft_kim.py": FURTHER},
        {"rl.py": "import tiles\n" + BEGUN, "tiles.py": ""},
        {"src/lab03.py": BEGUN, "figures/a.png": "", "essay.pdf": ""},
        {"lab03-handout/lab03.py": BEGUN},
        {"lab03.zip": zipped(ONE)},
        {"answers.md": ""},
        ONE | {"run_1_2_plot.png": "", "run_2_2_plot.png": ""},
        {"my_solution.py": BEGUN, "answers.md": "", "report.pdf": ""},
    ],
)
def test_one_submission(files, as_download):
    assert list(read(as_download(files))) == ["cs101"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (TWO, "kim lee"),
        ({"kim.py": BEGUN, "lee.ipynb": notebook(BEGUN), "j.doe.py": ""}, "j.doe kim lee"),
        ({"kim.tar.gz": tarred(ONE), "lee.zip": b"broken", "max/": ""}, "kim lee max"),
        ({"lab03_kim.py": BEGUN, "lab03_lee.py": BEGUN}, "lab03_kim lab03_lee"),
        ({"lab03_0071.py": BEGUN, "lab03_0072.py": BEGUN}, "lab03_0071 lab03_0072"),
        ({"007.py": BEGUN, "7.py": BEGUN}, "007 7"),
        ({"kim.py": "", "lee.py": "nonsense"}, "kim lee"),
        (TWO | {"lab03.py": BLANK, "README.txt": "", ".DS_Store": ""}, "README kim lab03 lee"),
        (TWO | {"kim.zip": zipped(ONE), "kim.py": BEGUN}, "kim kim.py kim.zip lee"),
        (
            {"reference.py": BEGUN, "solution.py": BEGUN, "blank.py": BLANK},
            "blank reference solution",
        ),
        ({"test/lab03.py": BEGUN, "kim/lab03.py": BEGUN}, "kim test"),
        ({"submissions.zip": zipped(TWO)}, "kim lee"),
        (under("section 1", TWO), "kim lee"),
        (under("section 1", TWO) | {"roster.csv": ""}, "kim lee roster"),
        (TWO | {".sari/lab03.py": BEGUN, ".git/HEAD": ""}, "_sari kim lee"),
        ({"kim.py": BEGUN, "old/lab03.py": BEGUN}, "kim old"),
        ({"solution/lab03.py": BEGUN, "kim.zip": "broken"}, "kim solution"),
    ],
)
def test_a_class(files, students, as_download):
    assert sorted(read(as_download(files))) == students.split()


@pytest.mark.parametrize(
    "files",
    [
        {"kim/lab03.py": BEGUN},
        {"kim.py": BEGUN},
        {"kim.zip": zipped(under("rl-course", ONE))},
        {"kim/lab03.py": BEGUN, "kim/scribbles.py": FURTHER},
        {"kim/essay.pdf": ""},
        {"kim/old/lab03.py": BEGUN, "kim/new/lab03.py": FURTHER},
    ],
)
def test_a_class_of_one(files, tmp_path):
    assert list(read(write(tmp_path / "cs101", files))) == ["kim"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (ONE | {"kim.py": FURTHER}, "kim lab03"),
        (ONE | {"kim/lab03.py": FURTHER}, "kim lab03"),
        ({f"lab03-{n}.py": BEGUN for n in range(5)}, "lab03-0 lab03-1 lab03-2 lab03-3 lab03-4"),
        ({"script/lab03.py": BEGUN, "notebook.ipynb": notebook(BEGUN)}, "notebook script"),
    ],
)
def test_a_doubt_about_one_student_or_several_stops_the_run(files, students, as_download):
    path = as_download(files)
    with pytest.raises(UserError, match="one student's work, or two.*--from one.*--from class"):
        read(path)
    assert sorted(read(path, source="class")) == students.split()
    assert len(read(path, source="one")) == 1


def test_two_scripts_in_the_only_folder_are_a_doubt(tmp_path):
    folder = write(tmp_path / "cs101", {"kim/first.py": BEGUN, "kim/second.py": FURTHER})
    with pytest.raises(UserError, match="first.py and second.py"):
        read(folder)
    assert list(read(folder, source="class")) == ["first", "second"]
    assert len(read(folder, source="one")) == 1


def test_a_script_and_a_document_are_a_doubt_except_in_a_students_archive(tmp_path):
    files = {"hw.py": BEGUN, "essay.pdf": ""}
    with pytest.raises(UserError, match="hw.py and essay.pdf"):
        read(write(tmp_path / "cs101", files))
    assert list(read(write(tmp_path, {"kim.zip": zipped(files)}) / "kim.zip")) == ["kim"]


def test_from_overrules_the_names(as_download):
    path = as_download({"doe_1_90_lab03.py": BEGUN, "doe_1_91_tiles.py": ""})
    assert list(read(path)) == list(read(path, source="canvas")) == ["doe"]
    assert list(read(path, source="class")) == ["doe_1_90_lab03", "doe_1_91_tiles"]
    with pytest.raises(UserError, match="Nothing in .* from Moodle"):
        read(path, source="moodle")


def test_the_option_offers_every_platform():
    assert set(LAYOUTS) == {*PLATFORMS, "class", "one"}


def test_a_students_archive_is_named_for_them(tmp_path):
    write(tmp_path, {"kim.zip": zipped(under("rl-course", ONE)), "lee.zip": b"broken"})
    assert read(tmp_path / "kim.zip") == {"kim": {"kim.zip/rl-course/lab03.py": BEGUN}}
    assert list(read(tmp_path / "lee.zip")) == ["lee"]


def test_one_file_brings_its_helpers_but_no_other_students_file(tmp_path):
    main = "import tiles, kim\n" + BEGUN
    write(
        tmp_path, {"lab03.py": main, "tiles.py": "", "answers.md": "a", "lee.py": main, "x.py": ""}
    )
    assert read(tmp_path / "lab03.py")["lab03"].keys() == {"lab03.py", "tiles.py", "answers.md"}
    assert read(tmp_path / "lee.py") == {"lee": {"lee.py": main}}


def test_nobody_gets_anothers_files(tmp_path):
    files = TWO | {"max/../kim/lab03.py": "x", "../lab03.py": "x", "KIM/lab03.py": "capitals"}
    archive = zipped(
        files | {"ned/": ""}, {"ned/lab03.py": "../lee/lab03.py", "ola.py": "lee/lab03.py"}
    )
    found = read(write(tmp_path, {"c.zip": archive}) / "c.zip")
    assert found.pop("KIM") == {"lab03.py": "capitals"}
    assert found.pop("kim (2)") == ONE and found.pop("lee") == {"lab03.py": FURTHER}
    assert "leads outside" in found.pop("max") and "leads outside" in found.pop("_.")
    assert found == {"ned": {}, "ola": {}}


def test_our_own_files_are_not_students(tmp_path):
    write(tmp_path, TWO | {"results/grades.csv": "", "book.csv": ""})
    assert list(read(tmp_path, [tmp_path / "results", tmp_path / "book.csv"])) == ["kim", "lee"]


def test_an_empty_or_missing_folder_is_an_error(tmp_path):
    with pytest.raises(UserError, match="holds no submissions"):
        read(tmp_path)
    with pytest.raises(UserError, match="no file or folder"):
        read(tmp_path / "typo")


def test_canvas(as_download):
    path = as_download(
        {
            "doejane_0101_900_lab03.py": "old",
            "doejane_0101_1000_lab03-1.py": BEGUN,
            "doejane_0101_1001_my_tiles-2.py": "helper",
            "doejane_LATE_102_902_lab03.py": FURTHER,
            "van_der_berg_103_903_run_2_1_x.py": BEGUN,
            "_LATE_104_904_lab03.py": BEGUN,
            "105_905_lab03.py": BEGUN,
            "李明_106_text.html": "",
            "LATE_anon_x7Yz_907_lab03.py": BEGUN,
            "stray.py": BEGUN,
        }
    )
    assert read(path) == {
        "doejane_0101": {"lab03.py": BEGUN, "my_tiles.py": "helper"},
        "doejane_102": {"lab03.py": FURTHER},
        "van_der_berg": {"run_2_1_x.py": BEGUN},
        "104": ONE,
        "105": ONE,
        "李明": {"text.html": ""},
        "anon_x7Yz": ONE,
        "stray": {"stray.py": BEGUN},
    }
    with download.opened(LAB, path) as entries:
        assert {entry.students[0].id for entry in entries if entry.late} == {"102", "104", "x7Yz"}


@pytest.mark.parametrize(
    "names",
    [
        "2026_10_kim.py 2026_10_lee.py",
        "2026_10_15_kim.py 2026_10_15_lee.py",
        "10_15_kim.py 11_16_lee.py",
        "lab03_1_1001_kim.py lab03_2_1002_lee.py",
        "kim_2026_10_lab03.py lee_2026_10_lab03.py",
        "anon_student_1.py anon_student_2.py",
        "2026_10_kim/lab03.py 2026_10_lee/lab03.py",
    ],
)
def test_numbers_in_plain_names_are_not_canvas_ids(names, tmp_path):
    folder = write(tmp_path / "cs101", dict.fromkeys(names.split(), BEGUN))
    assert list(read(folder)) == [re.split("[./]", name)[0] for name in names.split()]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("doe_1_90_hw.py doe_1_91_essay.pdf", "doe"),
        ("doe_1_90_hw.zip roe_2_91_rl.py", "doe roe"),
        ("doe_1_90_first.py doe_1_91_second.py roe_2_92_lab03.py", "doe roe"),
        ("doe_1_90_lab03.py doe_1_91_lab03.py roe_2_92_lab03.py", "doe roe"),
        ("1_90_lab03.py 2_91_rl.py", "1 2"),
        ("doe_1_90_lab03.py 2026_10_kim.py 2026_10_lee.py", "2026_10_kim 2026_10_lee doe"),
    ],
)
def test_a_small_or_untidy_canvas_download(names, students, tmp_path):
    folder = write(tmp_path / "cs101", dict.fromkeys(names.split(), BEGUN))
    assert sorted(read(folder)) == students.split()


@pytest.mark.parametrize(
    "names",
    [
        "fall_2026_10_kim.py fall_2026_11_lee.py",
        "2026_10_kim.py 2026_11_lee.py 2027_01_max.py",
        "fall_2026_1001_lab03.py fall_2026_1002_lab03.py",
    ],
)
def test_names_that_canvas_would_merge_are_a_doubt(names, tmp_path):
    folder = write(tmp_path / "cs101", dict.fromkeys(names.split(), BEGUN))
    with pytest.raises(UserError, match="--from canvas or --from class"):
        read(folder)
    assert len(read(folder, source="class")) == len(names.split())
    assert len(read(folder, source="canvas")) == len(names.split()) - 1


@pytest.mark.parametrize(
    ("names", "name", "id", "files"),
    [
        ("team_1_101_900_lab03.py team_1_101_901_tiles.py", "team_1", "101", "lab03.py tiles.py"),
        ("team_12_LATE_101_900_lab03.py", "team_12", "101", "lab03.py"),
        ("lab_2_3_101_900_lab03.py", "lab_2_3", "101", "lab03.py"),
        ("doe_101_900_20261234_lab03.py", "doe", "101", "20261234_lab03.py"),
        ("doe_7_900_03_lab.py doe_7_901_tiles.py", "doe", "7", "03_lab.py tiles.py"),
    ],
)
def test_numbers_beside_canvas_ids(names, name, id, files, tmp_path):
    with download.opened(LAB, write(tmp_path, dict.fromkeys(names.split(), ""))) as (entry,):
        assert (entry.students[0].name, entry.students[0].id) == (name, id)
        assert [file.path for file in entry.files()] == files.split()
        assert entry.uploads == tuple(names.split())


def test_moodle_teams(as_download):
    folders = ["Team A_12_assignsubmission_file", "Default group_assignsubmission_file"]
    files = {f"{folder}/lab03.py": BEGUN for folder in folders}
    assert read(as_download(files)) == {"Team A": ONE, "Default group": ONE}


def test_blackboard(as_download):
    first, second = (f"Lab_3_j_doe_attempt_2026-10-0{day}-09-30-00" for day in (1, 2))
    path = as_download(
        {
            f"{first}.txt": "Name: Jane Doe (j_doe)\r\nAssignment: Lab_3\r\n\r\nFiles:\r\n"
            f"\tOriginal filename: my notes.md\r\n\tFilename: {first}_my20notes.md\r\n",
            f"{first}_my20notes.md": "notes",
            f"{first}_lab03.py": BEGUN,
            f"{second}.txt": "",
            f"{second}_fixed.py": FURTHER,
            "Lab_3_k_lee_attempt_2026-10-01-10-00-00_lab03.py": BEGUN,
            "Lab_3_max_attempt_2026-10-01-10-00-00.txt": "typed in",
        }
    )
    assert read(path) == {
        "Jane Doe": {"fixed.py": FURTHER, "my notes.md": "notes"},
        "k_lee": ONE,
        "max": {"receipt.txt": "typed in"},
    }
    with download.opened(LAB, path) as entries:
        assert [entry.students[0].id for entry in entries] == ["j_doe", "k_lee", "max"]
        assert entries[0].submitted == datetime(2026, 10, 2, 9, 30)


def test_brightspace(as_download):
    path = as_download(
        {
            "index.html": "",
            "11-70 - Ann Smith-Lee - Oct 9, 2025 922 PM/lab03.py": BEGUN,
            "11-70 - Ann Smith-Lee - Oct 9, 2025 922 PM/tiles.py": "helper",
            "11-70 - Ann Smith-Lee - Oct 10, 2025 1222 AM/lab03.py": FURTHER,
            "12-70 - Kim Lee - Sept 30, 2025 1022 AM - lab03.py": BEGUN,
            "12-70 - Kim Lee - Sept 30, 2025 1022 AM - a - b.md": "",
            "13-70 - Kim Lee - 1 October 2025 2215 - lab03.py": FURTHER,
        }
    )
    assert read(path) == {
        "Ann Smith-Lee": {"lab03.py": FURTHER, "tiles.py": "helper"},
        "Kim Lee_12": ONE | {"a - b.md": ""},
        "Kim Lee_13": {"lab03.py": FURTHER},
    }
    with download.opened(LAB, path) as entries:
        assert entries[0].submitted == datetime(2025, 10, 10, 0, 22)


def test_the_time_of_handing_in_is_stored(room):
    room.folder = write(room.out.parent / "bb", {"Lab_kim_attempt_2026-10-01-10-00-00_a.md": ""})
    room.run()
    (row,) = Store(room.out, LAB).earlier_rows()
    assert row.folder.entry.submitted == datetime(2026, 10, 1, 10)


def test_attempts_that_cannot_be_put_in_order_stop_the_run(tmp_path):
    with pytest.raises(UserError, match="newest attempt is not known"):
        read(write(tmp_path, {"11-70 - Ann Roy - 9 déc. 2025 2122/lab03.py": BEGUN}))


def test_moodle(as_download):
    files = {
        "Zoë O'Neil_11_assignsubmission_file/lab03.py": BEGUN,
        "Zoë O'Neil_11_assignsubmission_onlinetext/onlinetext.html": "",
        "Zoë O'Neil_12_assignsubmission_file_/src/lab03.py": FURTHER,
        "محمد_13_assignsubmission_file_lab03.py": BEGUN,
        "محمد_13_assignsubmission_file_my_tiles.py": "",
    }
    assert read(as_download(files)) == {
        "Zoë O'Neil_11": ONE | {"onlinetext.html": ""},
        "Zoë O'Neil_12": {"src/lab03.py": FURTHER},
        "محمد": ONE | {"my_tiles.py": ""},
    }


METADATA = """---
submission_1:
  :submitters:
  - {":name": Kim, ":sid": 0071, ":email": kim@example.edu}
  - :name: No
    :sid:
    :email: no@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-10-01 12:00:00.000000000 Z
    time: *1
submission_2:
  :submitters:
  - :name: Kim
    :sid: '0072'
"""


def test_gradescope(as_download):
    files = {"submission_metadata.yml": METADATA} | under("submission_1", ONE)
    found = read(as_download(under("assignment_9_export", files | under("submission_3", ONE))))
    assert "no such folder" in found.pop("Kim_0072")
    assert found == {"Kim_0071": ONE, "No": ONE, "submission_3": ONE}


@pytest.mark.parametrize("between", ["...\n", "...\r\n", "...\n---\n"])
def test_gradescope_metadata_in_several_pieces(between, tmp_path):
    text = METADATA.replace("submission_2", f"{between}submission_2")
    text += "  :created_at: 2026-10-05 09:00:00.123456000 Z\n...\n"
    with download.opened(LAB, write(tmp_path, {"submission_metadata.yml": text})) as entries:
        assert [entry.submitted for entry in entries] == [
            datetime(2026, 10, 1, 12, tzinfo=timezone.utc),
            datetime(2026, 10, 5, 9, tzinfo=timezone.utc),
        ]


def test_damaged_gradescope_metadata_is_an_error(as_download):
    with pytest.raises(UserError, match="submission_metadata.yml is not as Gradescope"):
        read(as_download({"submission_metadata.yml": "a: [", "submission_1/lab03.py": BEGUN}))


AWKWARD = [
    "..",
    ".",
    "",
    "a",
    "A",
    "a (2)",
    "é",
    "e\u0301",
    "Grades.csv",
    "x" * 300,
    "a/b",
    "\udcff",
]


@given(st.lists(st.sampled_from(AWKWARD) | st.text(), max_size=12))
def test_every_student_gets_a_folder_of_their_own(tmp_path_factory, names):
    out = tmp_path_factory.mktemp("out")
    entries = [Entry((Student(name),), name, list) for name in names]
    folders = [folder for (folder,) in assign_folders(entries, ["grades.csv"])]
    for folder in folders:
        (out / folder.name).mkdir()
    made = {folded(path.name) for path in out.iterdir() if not path.name.startswith(".")}
    assert len(made - {"grades.csv"}) == len({folder.identity for folder in folders}) == len(names)
