"""Which of a student's files are kept for marking, and in what form."""

import base64
import io
import json
import re
import textwrap
import zipfile
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.handins import BLANK, LAB, as_bytes, write, zipped
from rlgrade import course
from rlgrade.grading.key import load, load_lab
from rlgrade.intake.listing import File
from rlgrade.intake.student_files import StudentFiles
from rlgrade.staff.classroom.pages import written_work
from rlgrade.staff.classroom.storage import documents
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.shipping import bundles

QUESTIONS = (course.public_folder(LAB) / "answers.md").read_text(encoding="utf-8")
PNG = b"\x89PNG a plot"


def gather(files):
    handed_in = StudentFiles(File.holding(path, as_bytes(data)) for path, data in files.items())
    return documents.gather(load_lab(LAB), handed_in), handed_in.notes


def cells(*cells):
    return json.dumps({"cells": cells})


def markdown(text, **more):
    return {"cell_type": "markdown", "source": [text], **more}


def plot():
    picture = {"image/png": base64.b64encode(PNG).decode(), "text/plain": "<Figure>"}
    return {"cell_type": "code", "source": "plt.show()", "outputs": [{"data": picture}, {}]}


@pytest.mark.parametrize(
    "name",
    [
        "writeup.md",
        "answers.rtf",
        "report.pages",
        "main.tex",
        "slides.pptx",
        "talk.key",
        "IMG_01.HEIC",
        "scan.jpg",
        "答案.docx",
        "Antworten.TXT",
        "answers.png",
    ],
)
def test_written_work_is_kept_under_any_name(name):
    kept, notes = gather({"lab03.py": BLANK, "answers.md": QUESTIONS, name: "My view"})
    assert (kept.files, kept.missing, notes) == ({name: b"My view"}, "", [])


@pytest.mark.parametrize("name", ["notes", "notes.xopp", "a.js", "a.bat", "a.mht", "answers.py"])
def test_a_file_that_might_run_is_kept_as_text(name):
    assert gather({name: "My view"})[0].files == {f"{name}.txt": b"My view"}


def test_code_and_data_are_left_out():
    files = ["helper.py", "lab03.py.txt", "Q.npy", "results/results.json", "requirements.txt"]
    assert gather(dict.fromkeys(files, "x = 1"))[0].files == {}


def test_the_handout_handed_back_holds_nothing_to_mark():
    kept, notes = gather(
        {"lab03.zip": zipped(bundles.handout(load_lab(LAB), load(LAB, hidden=False)))}
    )
    assert (kept.files, notes) == ({}, []) and "found in answers.md" in kept.missing


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"answers.md": ""},
        {"answers.md": QUESTIONS.replace("\n", " \r\n").encode("utf-16")},
        {"my answers.txt": textwrap.fill(QUESTIONS, 60)},
        {"README.md": "Run it", "results/3a.png": PNG, "log.csv": "1,2"},
        {"index.html": f"<title>{LAB}: experiments</title>"},
        {"lab03.ipynb": cells(plot())},
    ],
)
def test_answers_that_are_missing_or_untouched(files):
    assert gather({"lab03.py": BLANK} | files)[0].missing.startswith("No written answers")


def test_blank_answers_are_named_unless_another_document_may_hold_them():
    files = {"answers.md": QUESTIONS + "It keeps away."}
    assert "still blank: 1, 2, " in gather(files)[0].missing
    assert not gather(files | {"report.pdf": "%PDF"})[0].missing


@pytest.mark.parametrize(
    "files",
    [
        {"text/answers.md": "![](../figs/a.png)", "figs/a.png": PNG},
        {"w.zip": zipped({"w/answers.md": "![](out/x/a%20b.png)", "w/out/x/a b.png": PNG})},
        {"answers.md": "![](figs/a.png)", "figs.zip": zipped({"figs/a.png": PNG})},
        {
            "new.zip": zipped({"answers.md": "![](a.png)", "a.png": PNG}),
            "earlier.zip": zipped({"answers.md": "old", "a.png": "old"}),
        },
        {"answers.md": "![](./results/a%20b.png)", "a b.png": PNG},
        {"lab03 (1).ipynb": cells(plot())},
        {"lab03.py": cells(plot())},
        {"lab03.ipynb.json": cells(plot())},
        {
            "notes.ipynb": cells(
                markdown(
                    "![x](attachment:a%20b.png)",
                    attachments={"a b.png": {"image/png": base64.b64encode(PNG).decode()}},
                )
            )
        },
    ],
)
def test_links_to_pictures_still_work(files, tmp_path):
    write(tmp_path, gather(files)[0].files)
    linked = [
        (path.parent / unquote(link)).read_bytes()
        for path in tmp_path.rglob("*.md")
        for link in re.findall(r"\]\((.*)\)", path.read_text())
    ]
    assert linked == [PNG]


def test_a_notebooks_own_cells_are_kept_in_order():
    handed_out = json.loads(
        bundles.handout(load_lab(LAB), load(LAB, hidden=False))[f"{LAB}/{LAB}.ipynb"]
    )["cells"]
    notebook = cells(*handed_out, markdown("Q-learning"), plot(), markdown("It falls off."))
    kept, _ = gather({"lab03.ipynb": notebook})
    text = b"Q-learning\n\n![](lab03.ipynb.pictures/1.png)\n\nIt falls off.\n"
    assert kept.files == {"lab03.ipynb.md": text, "lab03.ipynb.pictures/1.png": PNG}
    assert not kept.missing


def test_a_damaged_notebook_is_kept_as_text():
    notebook = cells(markdown("It falls off."))[:-5]
    assert gather({"notes.ipynb": notebook})[0].files == {"notes.ipynb.txt": notebook.encode()}


def test_a_document_that_is_a_folder_stays_whole():
    parts = {"Metadata/DocumentIdentifier": b"id", "preview.jpg": b"jpg"}
    index = {"Index.zip": zipped({"Index/Document.iwa": "text", "Index/Styles.iwa": "styles"})}
    kept, _ = gather({f"work/report.pages/{name}": data for name, data in (parts | index).items()})
    with zipfile.ZipFile(io.BytesIO(kept.files.pop("report.pages/Index.zip"))) as archive:
        assert archive.read("Index/Document.iwa") == b"text" and len(archive.namelist()) == 2
    assert kept.files == {f"report.pages/{name}": data for name, data in parts.items()}


def test_what_is_past_a_limit_is_named_and_the_answers_come_first(monkeypatch):
    monkeypatch.setattr(documents, "MAX_FILES", 3)
    monkeypatch.setattr(documents, "MAX_BYTES", 1000)
    pictures = {f"a{n}.png": PNG for n in range(9)}
    kept, notes = gather(pictures | {"z/answers.md": "Mine", "big.pdf": "x" * 1000})
    assert sorted(kept.files) == ["a0.png", "a1.png", "z/answers.md"]
    assert len(notes) == 1 and "big.pdf, a2.png" in notes[0] and "and 3 more" in notes[0]


NAMES = st.sampled_from(["a", "A", "a.txt", "a.md", "A.MD", "b\tc", "b_c", "é" * 200])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sets(st.lists(NAMES, min_size=1, max_size=5).map("/".join), max_size=6))
def test_no_file_is_lost_to_its_name(tmp_path_factory, paths):
    kept = gather({path: f"text of {path}" for path in paths})[0].files
    folder = write(tmp_path_factory.mktemp("kept"), kept)
    assert len({folded(path) for path in kept}) == len(paths)
    found = {path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file()}
    assert found == {f"text of {path}" for path in paths}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_long_answers_are_whole_and_readable(room, encoding):
    text = "Zoë’s “naïve” view — 5 €. " * 15_000 + "The end."
    write(room.folder, {"lee/answers.md": text.encode(encoding)})
    room.run()
    page = (room.out / "lee/feedback.html").read_text(encoding="utf-8")
    assert f">{text}<" in page and ("not saved as UTF-8" in page) == (encoding == "cp1252")
    assert (room.out / "lee/by_hand/answers.md").read_bytes() == text.encode(encoding)


def test_a_page_says_when_it_cannot_show_all(room, monkeypatch):
    monkeypatch.setattr(written_work, "MAX_WRITTEN", 5)
    write(room.folder, {"lee/answers.md": "My whole answer"})
    room.run()
    assert "too long for the page" in (room.out / "lee/feedback.html").read_text(encoding="utf-8")
    assert (room.out / "lee/by_hand/answers.md").read_text() == "My whole answer"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            "kim_11_assignsubmission_file/lab03.py",
            "kim_11_assignsubmission_onlinetext/onlinetext.html",
        ),
        ("kim_11_900_lab03.py", "kim_11_text.html"),
    ],
)
def test_text_typed_into_moodle_or_canvas_is_kept(room, code, text):
    room.folder = write(room.folder.with_name("download"), {code: BLANK, text: "<p>My ε</p>"})
    assert "No written answers" not in room.run()[1]
    (page,) = (room.out / "kim/by_hand").rglob("*.html")
    assert "<p>My ε</p>" in page.read_text(encoding="utf-8")
