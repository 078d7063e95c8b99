"""All the files that one student handed in. Archives are opened, and limits are enforced."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterable
from itertools import islice

from rlgrade.errors import Ungradable
from rlgrade.intake import archives
from rlgrade.intake.listing import KIT, VIRTUAL_ENVIRONMENT, File, is_litter

MAX_BYTES = 200_000_000  # of one file or archive, and of all that a student's archives unpack to
MAX_FILES = 5_000  # without litter
MAX_MEMBERS = 50_000  # of one archive, litter included: room for a virtual environment
MAX_NESTING = 3  # archives within archives
OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")


class StudentFiles:
    """An archive's members appear under its path, as in `work.zip/code/main.py`."""

    def __init__(self, files: Iterable[File]) -> None:
        self.files: list[File] = []
        self.archives: list[File] = []  # the unopened archives, which code may read as data
        self.faults: list[str] = []  # why a file or archive could not be opened
        self.notes: list[str] = []
        self._bytes_left = MAX_BYTES
        self._files_left = MAX_FILES
        self._add(self._select("The submission", files, strict=False), depth=0)

    @staticmethod
    def read(file: File) -> bytes:
        if file.size > MAX_BYTES:
            raise archives.too_large(file.path, MAX_BYTES)
        return file.read()

    def _add(self, files: list[File], depth: int) -> None:
        self.files += [file for file in files if not archives.is_archive(file.name)]
        for file in files:
            if archives.is_archive(file.name):
                self.archives.append(file)
                try:
                    self._add(self._open(file, depth + 1), depth + 1)
                except Ungradable as fault:
                    self.faults.append(str(fault))

    def _open(self, archive: File, depth: int) -> list[File]:
        name = archive.path
        if depth > MAX_NESTING:
            raise Ungradable(f"{name} is past the limit of {MAX_NESTING} archives within archives.")
        if self._bytes_left < 0:
            raise archives.too_large("The submission", MAX_BYTES)
        data = self.read(archive)
        # zipfile would list millions of members before they could be counted.
        if data.count(b"PK\1\2") > MAX_MEMBERS:
            raise _too_many(name)
        spool = io.BytesIO()
        try:
            members = archives.members(name, io.BytesIO(data), spool, MAX_BYTES)
            files = self._select(name, members, strict=True)
        finally:
            spooled = spool.seek(0, io.SEEK_END)
            self._bytes_left -= spooled  # even if refused, so that all archives share one limit
        unread = max(0, sum(file.size for file in files) - spooled)
        if unread > self._bytes_left:
            raise archives.too_large(name, MAX_BYTES)
        self._bytes_left -= unread
        return [file.moved(f"{name}/{file.path}") for file in files]

    def _select(self, name: str, listed: Iterable[File], strict: bool) -> list[File]:
        """The files worth looking at, with links resolved. If `strict`, a bad link is an error."""
        files = list(islice(listed, MAX_MEMBERS + 1))
        if len(files) > MAX_MEMBERS:
            raise _too_many(name)
        for file in files:
            if OUTSIDE.search(file.path):
                raise Ungradable(f"{name} holds a path that leads outside it: {file.path}")
        environments = {file.folder for file in files if file.name == VIRTUAL_ENVIRONMENT} - {""}
        if len(environments) > 100:
            raise _too_many(name)
        skipped = tuple(environments)
        kept = {
            file.path: file
            for file in files
            if file.name and not is_litter(file.path) and not file.path.startswith(skipped)
        }
        if len(kept) > self._files_left:
            raise _too_many(name)
        self._files_left -= len(kept)
        selected = []
        for path, file in sorted(kept.items()):
            target = posixpath.normpath(posixpath.join(file.folder, file.link))
            if not file.link:
                selected.append(file)
            elif OUTSIDE.search(target):
                fault = f"{name} holds a link that leads outside it: {path}"
                if strict:
                    raise Ungradable(fault)
                self.faults.append(fault)
            elif target in kept and not kept[target].link:
                selected.append(kept[target].moved(path))
        kits = tuple(f.folder for f in selected if f"/{f.path}".endswith(f"/{KIT}/__init__.py"))
        return [file for file in selected if not file.path.startswith(kits)]


def _too_many(name: str) -> Ungradable:
    return Ungradable(
        f"{name} holds too many files: the limit is {MAX_FILES:,}. "
        "Hand in just the files that the lab asks for."
    )
