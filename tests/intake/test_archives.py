"""Archives that are too large, lead outside themselves, or are damaged."""

import gzip
import io
import tarfile
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.handins import BEGUN, LAB, tarred, zipped
from rlgrade.errors import Ungradable
from rlgrade.intake.choice import submission_in
from rlgrade.intake.listing import File
from rlgrade.intake.student_files import (
    MAX_BYTES,
    MAX_FILES,
    MAX_MEMBERS,
    MAX_NESTING,
    StudentFiles,
)

WORK = {"lab03.py": BEGUN}
MEGABYTE = bytes(10**6)


def found(data):
    return submission_in(LAB, StudentFiles([File.holding("k.zip", data)]))


def refused(data, message):
    with pytest.raises(Ungradable, match=message):
        found(data)


def patched(archive, offset, value):
    """With a field of the last member's entry in the zip's directory replaced."""
    start = archive.rindex(b"PK\1\2") + offset
    return archive[:start] + value + archive[start + len(value) :]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("path", ["../x.py", "a/../../x.py", "/tmp/x.py", "..\\x.py", "C:\\x.py"])
def test_a_path_that_leads_outside(pack, path):
    refused(pack(WORK | {path: ""}), "path that leads outside")


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("target", ["/elsewhere/key.json", "../../kim/lab03.py"])
def test_a_link_that_leads_outside(pack, target):
    refused(pack(WORK, {"a/data.txt": target}), "link that leads outside it: a/data.txt")


def test_hard_links():
    archive = tarred(
        {"lab03.py": f"{BEGUN}'a/r.txt'", "q.txt": "7"},
        {"a/r.txt": "q.txt"},
        link_type=tarfile.LNKTYPE,
    )
    assert found(archive).files["a/r.txt"] == b"7"
    refused(tarred(WORK, {"a/r.txt": "../q"}, link_type=tarfile.LNKTYPE), "leads outside")


def test_the_limit_on_files():
    files = WORK | {f"{n}.png": "" for n in range(MAX_FILES - 2)}  # the archive counts too
    assert found(zipped(files)).main == "lab03.py"
    refused(zipped(files | {"one more": ""}), "too many files: the limit is 5,000")
    refused(zipped(WORK) + b"PK\1\2" * MAX_MEMBERS, "too many files")


def test_the_limit_on_nesting():
    archive = zipped(WORK)
    for _ in range(MAX_NESTING - 1):
        archive = zipped({"k.zip": archive})
    assert found(archive).main == "lab03.py"
    refused(zipped({"k.zip": archive}), "limit of 3 archives within archives")


def test_a_zip_is_refused_on_the_size_that_it_declares():
    archive = patched(zipped(WORK | {"big": ""}), 24, (MAX_BYTES + 1).to_bytes(4, "little"))
    refused(archive, "too large: the limit is 200 MB")


def test_a_zip_that_lies_about_its_size_is_not_unpacked():
    archive = patched(zipped({"lab03.py": MEGABYTE * 30}), 24, (100).to_bytes(4, "little"))
    tracemalloc.start()
    refused(archive, "corrupt archive")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10**6


def test_tar_bombs_share_one_limit():
    bomb = gzip.compress(MEGABYTE) * 10_000  # unpacks to 10 GB
    handed_in = StudentFiles([File.holding(f"{n}.tar.gz", bomb) for n in range(100)])
    assert len(handed_in.faults) == 100 and all("too large" in fault for fault in handed_in.faults)


def test_a_password_and_a_rare_compression():
    refused(patched(zipped(WORK), 8, b"\1"), "has a password")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("lab03.py", BEGUN)
    refused(data.getvalue(), "unusual compression")


def test_names_from_macos_keep_their_letters():
    archive = patched(zipped({"李明.py": BEGUN}), 9, b"\0")  # without the flag for UTF-8
    archive = archive[:7] + b"\0" + archive[8:]
    assert found(archive).main == "李明.py"


SMALL = {"k/lab03.py": "def train(): pass", "k/é.py": "x = 1"}
SAMPLES = [zipped(SMALL, {"k/b.py": "é.py"}), tarred(SMALL), tarred(SMALL, mode="w")[:4096]]


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255))))
def test_any_damage_gives_a_submission_or_a_message(archive, changes):
    data = bytearray(archive)
    for where, value in changes:
        data[int(where * len(data))] = value
    with suppress(Ungradable):
        submission = found(bytes(data))
        assert submission.main in submission.files
