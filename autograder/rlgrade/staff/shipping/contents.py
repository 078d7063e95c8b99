"""Which of the kit's folders go into which bundle."""

import re
from collections.abc import Iterable
from pathlib import Path

from rlgrade import course
from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.submission import defined

Files = dict[str, bytes]  # by path, with forward slashes

# Folders of the engine, each of which ships whole. So do the modules at its top.
EVERYWHERE = ["checks", "grading", "intake", "sandbox", "views", "worker", "worlds"]
FOR_STUDENTS = ["experiments", "student"]
FOR_GRADING = ["hosted"]
OF_A_LAB = ["**/*.py", "key.json", "optima.json"]  # from assignments/LAB
GRADING_LIBRARIES = ("gymnasium", "landlock", "numpy", "psutil", "pyseccomp")


def student_kit(lab: str) -> Files:
    return _kit(lab, FOR_STUDENTS)


def grading_kit(lab: str) -> Files:
    """It has the hidden cases, as data, and nothing else from solutions/."""
    files = _kit(lab, FOR_GRADING)
    files = {name: data for name, data in files.items() if f"/{lab}/experiments" not in name}
    files |= under(f"rlgrade/labs/solutions/{lab}", read(course.secret_folder(lab), ["key.json"]))
    # Another lab's file is told by its names. Its given code may answer this lab, and stays out.
    for other in set(course.names()) - {lab}:
        outline = "".join(f"def {name}(): ...\n" for name in sorted(defined(reference(other))))
        files[f"rlgrade/labs/assignments/{other}/{other}.py"] = outline.encode()
    return files


def blank(lab: str) -> str:
    """Made afresh, in case someone has tried the lab out in assignments/."""
    return skeleton(reference(lab))


def _kit(lab: str, more: list[str]) -> Files:
    public = read(course.public_folder(lab), OF_A_LAB) | {f"{lab}.py": blank(lab).encode()}
    patterns = [f"{folder}/**/*.{kind}" for folder in EVERYWHERE + more for kind in ("py", "html")]
    engine = read(course.PACKAGE, ["*.py", *patterns])
    return under("rlgrade", engine | under(f"labs/assignments/{lab}", public))


def read(folder: Path, patterns: Iterable[str]) -> Files:
    """Hidden files are passed over, and so are links, which could lead to a solution."""
    paths = {path for pattern in patterns for path in folder.glob(pattern) if path.is_file()}
    names = [path.relative_to(folder).as_posix() for path in paths if not path.is_symlink()]
    return {name: (folder / name).read_bytes() for name in names if "/." not in f"/{name}"}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def constraints() -> bytes:
    return (course.ROOT / "constraints.txt").read_bytes()


def library(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower()


def pinned(name: str) -> str:
    """The version that every supported Python gets. Its pin is the first of that name."""
    lines = constraints().decode().splitlines()
    return next(line for line in lines if library(line) == name).split()[0].partition("==")[2]


def grading_pins() -> str:
    """With what Gymnasium needs, so that nothing is left to float."""
    names = {*GRADING_LIBRARIES, "cloudpickle", "farama-notifications", "typing-extensions"}
    lines = constraints().decode().splitlines()
    return "".join(f"{line}\n" for line in lines if library(line) in names)
