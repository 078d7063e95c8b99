"""Builds what students hand in, and runs `rlgrade grade` on it."""

import csv
import io
import json
import subprocess
import tarfile
import zipfile

from needs import need
from rlgrade.authoring.example import answered
from rlgrade.grading.key import load_lab
from support import RLGRADE, reference

LAB = "lab03"
QUESTIONS = load_lab(LAB).questions
SOLVED = reference(LAB)


def program(count):
    """The lab with its first `count` questions answered, which is quick to grade, and its score."""
    done = QUESTIONS[:count]
    return answered(SOLVED, [q.id for q in done]), sum(q.points for q in done)


BLANK, _ = program(0)
BEGUN, BEGUN_SCORE = program(1)
FURTHER, FURTHER_SCORE = program(2)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    """A path that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(as_bytes(content))
    return folder


def zipped(files, links=None):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, target in (links or {}).items():
            link = zipfile.ZipInfo(name)
            link.external_attr = 0o120777 << 16
            archive.writestr(link, target)
    return data.getvalue()


def tarred(files, links=None, mode="w:gz", link_type=tarfile.SYMTYPE):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            member.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(member, io.BytesIO(as_bytes(content)))
        for name, target in (links or {}).items():
            link = tarfile.TarInfo(name)
            link.type, link.linkname = link_type, target
            archive.addfile(link)
    return data.getvalue()


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


def grade_command(submissions, out, *options):
    need("confinement")
    return [*RLGRADE, "grade", LAB, str(submissions), "--out", str(out), *map(str, options)]


def run_grade(submissions, out, *options, code=0):
    """All that the command printed."""
    done = subprocess.run(grade_command(submissions, out, *options), capture_output=True, text=True)
    assert done.returncode == code and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


def grades(out):
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(out):
    return {student: float(row["score"]) for student, row in grades(out).items()}
