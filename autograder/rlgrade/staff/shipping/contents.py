"""Which of the kit's folders go into which bundle."""

import re
from collections.abc import Iterable
from pathlib import Path

from rlgrade import course, written
from rlgrade.authoring.generate import json_lines
from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.checks.model import Lab
from rlgrade.experiments import ranges
from rlgrade.grading.key import Key
from rlgrade.staff.shipping.documents import documents
from rlgrade.submission import defined

Files = dict[str, bytes]  # by path, with forward slashes

# Folders of the engine, each of which ships whole. So do the modules at its top.
EVERYWHERE = ["checks", "grading", "intake", "sandbox", "views", "worker", "worlds"]
FOR_STUDENTS = ["experiments", "student"]
FOR_GRADING = ["hosted"]
LAB_FILES = ["**/*.py", "optima.json"]  # from assignments/LAB
GRADING_LIBRARIES = ("gymnasium", "landlock", "numpy", "psutil", "pyseccomp")


def student_kit(lab: Lab, key: Key) -> Files:
    """With the written questions for `check`, and the survey's numbers for `run`."""
    original = course.original(lab.name)
    data = read(course.secret_folder(original), [ranges.SURVEY])
    if sheet := documents(lab).get(written.FILE):
        data[written.FILE] = sheet.encode()
    return _kit(lab, key, FOR_STUDENTS) | under(f"rlgrade/labs/assignments/{original}", data)


def grading_kit(lab: Lab, key: Key) -> Files:
    """It has the hidden cases, as data, and nothing else from solutions/."""
    files, original = _kit(lab, key, FOR_GRADING), course.original(lab.name)
    files = {name: data for name, data in files.items() if f"/{original}/experiments" not in name}
    hidden = {q.id: {"cases": key.secret[q.id]["cases"]} for q in lab.questions}
    files[f"rlgrade/labs/solutions/{original}/key.json"] = json_lines(hidden).encode()
    # Other labs ship only their function names, to recognise their files. Their code stays out,
    # since it may answer this lab.
    for other in set(course.originals()) - {original}:
        outline = "".join(f"def {name}(): ...\n" for name in sorted(defined(reference(other))))
        files[f"rlgrade/labs/assignments/{other}/{other}.py"] = outline.encode()
    return files


def blank(lab: str) -> str:
    """The skeleton, made again in case someone has edited the one in assignments/."""
    return course.settings().lab(lab).skeleton or skeleton(reference(lab))


def _kit(lab: Lab, key: Key, more: list[str]) -> Files:
    original = course.original(lab.name)
    public = read(course.public_folder(original), LAB_FILES) | {
        f"{original}.py": blank(original).encode(),
        "key.json": json_lines({q.id: key.public[q.id] for q in lab.questions}).encode(),
    }
    patterns = [f"{folder}/**/*.{kind}" for folder in EVERYWHERE + more for kind in ("py", "html")]
    engine = read(course.PACKAGE, ["*.py", *patterns])
    engine[f"labs/{course.BUNDLED}"] = course.settings().to_json(original).encode()
    return under("rlgrade", engine | under(f"labs/assignments/{original}", public))


def read(folder: Path, patterns: Iterable[str]) -> Files:
    """Hidden files are skipped, and so are links, which could lead to a solution."""
    paths = {path for pattern in patterns for path in folder.glob(pattern) if path.is_file()}
    names = [path.relative_to(folder).as_posix() for path in paths if not path.is_symlink()]
    return {name: (folder / name).read_bytes() for name in names if "/." not in f"/{name}"}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def constraints(allow: Iterable[str] = ()) -> bytes:
    """The version that a course gives for a library takes the place of ours."""
    theirs = set(map(library, allow))
    lines = (course.ROOT / "constraints.txt").read_bytes().splitlines(keepends=True)
    return b"".join(line for line in lines if library(line.decode()) not in theirs)


def library(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def pinned(name: str) -> str:
    """The version that every supported Python gets. Its pin is the first of that name."""
    lines = constraints().decode().splitlines()
    return next(line for line in lines if library(line) == name).split()[0].partition("==")[2]


def grading_pins(allow: list[str]) -> str:
    """Exact versions of the grader's libraries, and of those that Gymnasium needs."""
    names = {*GRADING_LIBRARIES, "cloudpickle", "farama-notifications", "typing-extensions"}
    ours = [line for line in constraints(allow).decode().splitlines() if library(line) in names]
    return "".join(f"{line}\n" for line in ours + allow)
