"""The output folder of `grade`. Every write to it goes through `Store`."""

from __future__ import annotations

import json
import threading
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from rlgrade.errors import UserError
from rlgrade.files import drafted, remove_drafts, write_whole
from rlgrade.grading.key import Key
from rlgrade.intake.listing import is_litter
from rlgrade.results import Report
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.storage import records
from rlgrade.staff.classroom.storage.digests import of_identity
from rlgrade.staff.classroom.storage.editable_files import EditableFiles
from rlgrade.staff.classroom.storage.naming import Names
from rlgrade.staff.classroom.storage.student_folders import StudentFolder

FORMAT = 2  # of all that is stored under PRIVATE
READABLE = (1, 2)  # format 1 has no record of each student, so those are made from its outputs
PRIVATE = ".rlgrade"
GRADES, REPORT, GRADEBOOK = "grades.csv", "report.html", "gradebook.csv"
DECISIONS, FEEDBACK = "decisions.csv", "feedback.zip"
BY_HAND = "by_hand"
SIMILAR_TABLE, SIMILAR_PAGE = "similar.csv", "similar.html"
DIGESTS = ".digests.json"  # of the files in its folder, as we wrote them


class Store:
    def __init__(self, folder: Path, lab: str) -> None:
        """Refuses a folder that is not ours, or is another lab's. Writes nothing."""
        self.folder, self.lab = folder, lab
        self.private = folder / PRIVATE
        self._writing = threading.Lock()
        self._closed = False
        if not (self.private.is_dir() or _is_empty(folder)):
            raise UserError(
                f"{folder} holds files that rlgrade did not write, so it is left as it is. "
                "Give --out a new or empty folder."
            )
        self._load()

    @classmethod
    def existing(cls, folder: Path) -> Store:
        """The folder of an earlier run, whichever lab it holds."""
        if not (lab := _read(folder / PRIVATE / "state.json").get("lab")):
            raise UserError(f"{folder} is not an output folder of `rlgrade grade`.")
        return cls(folder, lab)

    @classmethod
    def all_in(cls, parent: Path) -> list[Store]:
        """The output folders in `parent`, except the example that plain `make grade` writes."""
        folders = sorted(path.parents[1] for path in parent.glob(f"*/{PRIVATE}/state.json"))
        return [cls.existing(folder) for folder in folders if not folder.name.endswith("-example")]

    @property
    def last_run(self) -> float:
        return max(path.stat().st_mtime for path in self.private.glob("*.json"))

    def load_data(self, name: str) -> dict[str, Any]:
        return _read(self.private / f"{name}.json")

    def save_data(self, name: str, data: dict[str, Any]) -> None:
        self._write_data(self.private / f"{name}.json", data)

    def similar_pairs(self) -> int:
        path = self.folder / SIMILAR_TABLE
        return len(path.read_bytes().splitlines()[1:]) if path.exists() else 0

    def _load(self) -> None:
        state = self._state()
        self.folders: dict[str, str] = state["folders"]  # each folder's student identity
        self.scores: dict[str, float] = state["scores"]  # by identity, from the last whole run
        self._renames: dict[str, str] = state.get("renames", {})  # left over if a run was killed

    def _state(self) -> dict[str, Any]:
        path = self.private / "state.json"
        if not path.exists():
            return {"folders": {}, "scores": {}}
        state = _read(path)
        if not (
            isinstance(state.get("scores"), dict)
            and isinstance(state.get("folders"), dict)
            and isinstance(renames := state.get("renames", {}), dict)
            and all(map(_is_folder_name, [*state["folders"], *renames, *renames.values()]))
        ):
            raise UserError(
                f"{path} is damaged, or was written by a later version of rlgrade. "
                "Give --out another folder."
            )
        if state.get("lab") != self.lab:
            raise UserError(
                f"{self.folder} holds the grades of {state.get('lab')}. Give --out another folder."
            )
        return state

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Locks the folder against a second run. No write can happen after the block ends."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # grades are private
        self.private.mkdir(exist_ok=True)
        lock = filelock.FileLock(self.private / "lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise UserError(f"Another run is already grading into {self.folder}.") from None
        try:
            remove_drafts(self.folder, deep=True)
            self._load()  # another run may have ended since it was first read
            self._rename_folders()
            yield
        finally:
            with self._writing:
                self._closed = True
            lock.release()

    def reserved_names(self) -> list[str]:
        """The names that no student's folder may have."""
        others = [path.name for path in self.folder.iterdir() if path.name not in self.folders]
        return [
            GRADES,
            REPORT,
            GRADEBOOK,
            DECISIONS,
            FEEDBACK,
            SIMILAR_TABLE,
            SIMILAR_PAGE,
            *others,
        ]

    def earlier_rows(self) -> list[Row]:
        """The students of earlier runs. Removing a folder takes its student out of the class."""
        rows, table = [], records.read_table(self.folder / GRADES)
        for name, identity in self.folders.items():
            if (self.folder / name).is_dir():
                try:
                    rows.append(records.from_data(_read(self._record(identity)), name, identity))
                except (LookupError, TypeError, ValueError):
                    rows.append(records.from_outputs(self.folder / name, identity, table))
                    self.save_row(rows[-1])
        return rows

    def save_row(self, row: Row) -> None:
        self._write_data(self._record(row.folder.identity), records.to_data(row))

    def _record(self, identity: str) -> Path:
        return self.private / "students" / f"{of_identity(identity)}.json"

    def begin(self, folders: Sequence[StudentFolder], with_gradebook: bool) -> Path | None:
        """Record and rename the students' folders. Returns the zip of outdated tables, if any."""
        # A gradebook that this run does not write again would have the old grades.
        outdated = [] if with_gradebook else [GRADEBOOK]
        if not (self.folder / DIGESTS).exists():  # we cannot tell whether someone has edited it
            outdated = [GRADES, GRADEBOOK]
        archive = self._archive([self.folder / name for name in outdated])
        (self.folder / FEEDBACK).unlink(missing_ok=True)  # it would have the old grades too
        names = {folder.identity: folder.name for folder in folders}
        self._renames = {
            old: names[who] for old, who in self.folders.items() if names.get(who, old) != old
        }
        self.folders = {folder.name: folder.identity for folder in folders}
        self.save_state(self.scores)  # first, so that the next run can finish the renames
        self._rename_folders()
        self.save_state(self.scores)
        return archive

    def _rename_folders(self) -> None:
        for old, new in self._renames.items():
            if (self.folder / old).is_dir() and not (self.folder / new).exists():
                (self.folder / old).rename(self.folder / new)
        self._renames = {}

    def save_state(self, scores: dict[str, float]) -> None:
        state = {"lab": self.lab, "folders": self.folders, "scores": scores}
        self._write_data(self.private / "state.json", state | {"renames": self._renames})

    def entered_grades(self) -> dict[str, Any] | None:
        """What earlier runs wrote into the gradebook, or None if there is no record."""
        return _read(self.private / "entered.json").get("grades")

    def save_entered_grades(self, grades: dict[str, Any]) -> None:
        self._write_data(self.private / "entered.json", {"grades": grades})

    def _archive(self, paths: list[Path]) -> Path | None:
        """Move these files into a zip: they are out of date, but may hold someone's work."""
        paths = [path for path in paths if path.is_file()]
        if not paths:
            return None
        earlier = self.private / "earlier"
        path = earlier / Names(file.name for file in earlier.glob("*")).claim("run", ".zip")
        with (
            drafted(path) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            for file in paths:
                archive.write(file, file.name)
        for file in paths:
            file.unlink()
        return path

    def load_key(self) -> Key | None:
        data = _read(self.private / "key.json")
        return Key(data["public"], data["secret"]) if {"public", "secret"} <= data.keys() else None

    def save_key(self, key: Key) -> None:
        self._write_data(self.private / "key.json", {"public": key.public, "secret": key.secret})

    def load_result(self, key: str) -> Report | None:
        """A stored result, unless it is missing, damaged or in another format."""
        try:
            return Report.from_data(_read(self.private / "results" / f"{key}.json")["report"])
        except (LookupError, TypeError, ValueError):
            return None

    def save_result(self, key: str, report: Report) -> None:
        self._write_data(self.private / "results" / f"{key}.json", {"report": report})

    def write_editable(self, folder: Path, files: dict[str, bytes]) -> EditableFiles:
        """Write files that a TA may edit. An edited file is renamed, never overwritten."""
        record = _read(folder / DIGESTS)
        kept = EditableFiles(folder, record.get("digests", {}), record.get("renamed", []))
        kept.update(files, self.write)
        if record or files:
            self._write_data(folder / DIGESTS, {"digests": kept.digests, "renamed": kept.renamed})
        return kept

    def write_feedback(self, student: str, texts: dict[str, str]) -> EditableFiles:
        folder = self.folder / student
        if not (folder / DIGESTS).exists():  # format 1 recorded none, and wrote over these files
            for name, text in texts.items():
                self.write(folder / name, text)
        return self.write_editable(
            folder, {name: t.encode(errors="replace") for name, t in texts.items()}
        )

    def write_tables(self, grades: str, gradebook: bytes | None) -> list[str]:
        """Returns the names of the copies of the tables that people have edited."""
        tables = {GRADES: grades.encode(errors="replace")}
        if gradebook is not None:
            tables[GRADEBOOK] = gradebook
        return self.write_editable(self.folder, tables).renamed

    def write(self, path: Path, content: str | bytes) -> None:
        """Skips a file whose content is the same, so its date shows when it last changed."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        with self._writing:
            if not self._closed and not (path.is_file() and path.read_bytes() == data):
                write_whole(path, data)

    def _write_data(self, path: Path, data: dict[str, Any]) -> None:
        # `vars` writes a dataclass as its fields, many times faster than `asdict`.
        self.write(path, json.dumps({"format_version": FORMAT, **data}, default=vars))


def _is_folder_name(name: object) -> bool:
    return isinstance(name, str) and name == Path(name).name and bool(name.strip("."))


def _is_empty(folder: Path) -> bool:
    return not folder.is_file() and all(is_litter(path.name) for path in folder.glob("*"))


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        data = json.loads(path.read_bytes())
        if data["format_version"] in READABLE:
            return data
    return {}
