"""The output folder: whose it is, what earlier runs left in it, and every write to it."""

from __future__ import annotations

import json
import shutil
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from rlgrade.errors import UserError
from rlgrade.files import drafted, remove_drafts, write_whole
from rlgrade.intake.listing import is_litter
from rlgrade.results import Report
from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.staff.classroom.storage.naming import Names

FORMAT = 1  # of all that is stored under PRIVATE
PRIVATE = ".rlgrade"
GRADES, REPORT, GRADEBOOK = "grades.csv", "report.html", "gradebook.csv"
BY_HAND = "by_hand"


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
        state = self._state()
        self.folders: dict[str, str] = state["folders"]  # identity by folder, for those we made
        self.scores: dict[str, float] = state["scores"]  # by identity, from the last whole run

    def _state(self) -> dict[str, Any]:
        path = self.private / "state.json"
        if not path.exists():
            return {"folders": {}, "scores": {}}
        state = _read(path)
        if not (
            isinstance(state.get("scores"), dict)
            and isinstance(state.get("folders"), dict)
            and all(name == Path(name).name and name.strip(".") for name in state["folders"])
        ):
            raise UserError(
                f"{path} is damaged, or is not in format {FORMAT}, which this version reads. "
                "Give --out another folder."
            )
        if state.get("lab") != self.lab:
            raise UserError(
                f"{self.folder} holds the grades of {state.get('lab')}. Give --out another folder."
            )
        return state

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Keeps a second run out. At its end no write is under way, and none can follow."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # grades are private
        self.private.mkdir(exist_ok=True)
        lock = filelock.FileLock(self.private / "lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise UserError(f"Another run is already grading into {self.folder}.") from None
        try:
            remove_drafts(self.folder, deep=True)
            yield
        finally:
            with self._writing:
                self._closed = True
            lock.release()

    def taken(self) -> list[str]:
        """The names that no student's folder may have."""
        others = [path.name for path in self.folder.iterdir() if path.name not in self.folders]
        return [GRADES, REPORT, GRADEBOOK, *others]

    def begin(self, folders: dict[str, str], with_gradebook: bool) -> tuple[list[str], Path | None]:
        """Take on these folders. Returns the students who have gone, and where their files went."""
        stale = [name for name, who in self.folders.items() if folders.get(name) != who]
        present = set(folders.values())
        gone = [name for name in stale if self.folders[name] not in present]
        # A gradebook that this run does not write again would keep the old grades.
        names = stale + ([GRADES, GRADEBOOK] if stale else [GRADEBOOK] * (not with_gradebook))
        archive = self._set_aside([self.folder / name for name in names])
        if stale:
            (self.folder / REPORT).unlink(missing_ok=True)
        self.folders = folders
        self.save_state(self.scores)
        return gone, archive

    def save_state(self, scores: dict[str, float]) -> None:
        state = {"lab": self.lab, "folders": self.folders, "scores": scores}
        self._write_data(self.private / "state.json", state)

    def _set_aside(self, paths: Iterable[Path]) -> Path | None:
        """Move them into a zip: they are out of date, but may hold someone's marks."""
        paths = [path for path in paths if path.exists()]
        if not paths:
            return None
        earlier = self.private / "earlier"
        path = earlier / Names(file.name for file in earlier.glob("*")).claim("run", ".zip")
        with (
            drafted(path) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            for top in paths:
                for file in filter(Path.is_file, [top, *top.rglob("*")]):
                    archive.write(file, file.relative_to(self.folder))
        for top in paths:
            if top.is_dir() and not top.is_symlink():
                shutil.rmtree(top)
            else:
                top.unlink()
        return path

    def recall(self, key: str) -> Report | None:
        """A stored result, unless it is missing, damaged or in another format."""
        try:
            return Report.from_data(_read(self.private / "results" / f"{key}.json")["report"])
        except (LookupError, TypeError, ValueError):
            return None

    def remember(self, key: str, report: Report) -> None:
        self._write_data(self.private / "results" / f"{key}.json", {"report": report.to_data()})

    def keep(self, student: str, documents: dict[str, bytes]) -> None:
        """Copy in the files for marking by hand. A copy that someone has marked is never lost."""
        folder = self.folder / student / BY_HAND
        record = folder / ".digests.json"
        before: dict[str, str] = _read(record).get("digests", {})
        after = {name: digest([data]) for name, data in documents.items()}
        present = list(folder.iterdir()) if folder.is_dir() else []
        names = Names([*documents, *(path.name for path in present)])
        for path in present:
            if before.get(path.name) != after.get(path.name):
                if digest([path.read_bytes()]) in (before.get(path.name), after.get(path.name)):
                    path.unlink()
                else:
                    path.rename(folder / names.claim(f"{path.stem} (marked)", path.suffix))
        for name, data in documents.items():
            if not (folder / name).exists():
                self.write(folder / name, data)
        if before != after:
            self._write_data(record, {"digests": after})

    def write(self, path: Path, content: str | bytes) -> None:
        """A file that would not change is left alone, so that its date says when it last did."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        with self._writing:
            if not self._closed and not (path.is_file() and path.read_bytes() == data):
                write_whole(path, data)

    def _write_data(self, path: Path, data: dict[str, Any]) -> None:
        self.write(path, json.dumps({"format_version": FORMAT, **data}))


def _is_empty(folder: Path) -> bool:
    return not folder.is_file() and all(is_litter(path.name) for path in folder.glob("*"))


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        data = json.loads(path.read_bytes())
        if data["format_version"] == FORMAT:
            return data
    return {}
