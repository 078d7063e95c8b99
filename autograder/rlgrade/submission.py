"""One student's work, held in memory so that grading can never change it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path

from rlgrade.errors import Ungradable

MAX_SOURCE_BYTES = 1_000_000  # of code in one file; the longest lab has about 2% of that
NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)"')  # how one starts, even if renamed
SKIP_TAG = "not-graded"  # a notebook cell with this tag is the kit's own, such as a check cell


@dataclass(frozen=True)
class Submission:
    main: str  # the lab file, a script or a notebook: one of `files`
    files: dict[str, bytes]  # by relative path with forward slashes: all that the code may read
    notes: tuple[str, ...] = ()  # for its author, on files that were left out

    @classmethod
    def from_text(cls, lab: str, text: str) -> Submission:
        return cls(f"{lab}.py", {f"{lab}.py": text.encode()})

    @classmethod
    def from_file(cls, path: Path) -> Submission:
        """The file, with what it may read beside it."""
        if not path.is_file():
            raise Ungradable(f"There is no file {path}. Change to its folder, or give its path.")
        return cls.in_folder(path.parent, path.name, path.read_bytes())

    @classmethod
    def in_folder(cls, folder: Path, name: str, data: bytes) -> Submission:
        """As if the lab file were saved there. `intake.helpers` has the rule."""
        from rlgrade.intake import helpers  # which imports this module

        code_of(name, data)  # refuses what is not code
        files, faults = helpers.gather(name, data, helpers.in_folder(folder))
        return cls(name, files, tuple(f"Passed over: {why}" for why in faults.values())[:10])

    def write(self, folder: Path) -> None:
        for name, data in self.files.items():
            path = (folder / name).resolve()
            if not path.is_relative_to(folder.resolve()):
                raise Ungradable(f"The name {name!r} leads outside the submission.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


def code_of(name: str, data: bytes) -> list[tuple[str, str]]:
    """A file's code as (label, text): one piece for a script, and one per cell for a notebook."""
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text[:200]:
        raise Ungradable(
            f"{name} is not UTF-8 text: it looks like UTF-16 or a binary file. "
            "Save it as UTF-8 and hand it in again."
        )
    is_notebook = name.lower().endswith(".ipynb") or NOTEBOOK.match(text)
    pieces = _cells(name, text) if is_notebook else [(name, text)]
    if sum(len(code) for _, code in pieces) > MAX_SOURCE_BYTES:
        raise Ungradable(f"{name} has more than {MAX_SOURCE_BYTES:,} characters of code.")
    return [(label, re.sub(r"\r\n?", "\n", code)) for label, code in pieces]


def whole_code(name: str, data: bytes) -> str:
    return "\n".join(code for _, code in code_of(name, data))


def defined(code: str) -> set[str]:
    """Its top-level functions and classes. Found by pattern, since the code may not parse."""
    return set(re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE))


def _cells(name: str, text: str) -> list[tuple[str, str]]:
    try:
        return [
            (f"{name}, cell {number}", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], start=1)
            if cell["cell_type"] == "code"
            and SKIP_TAG not in cell.get("metadata", {}).get("tags", ())
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Ungradable(
            f"{name} is not a readable notebook. Save it again from Jupyter."
        ) from error
