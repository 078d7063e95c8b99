"""Updates files that a TA may edit, without ever losing the edits.

We record the digest of each file as we wrote it. If its digest differs now, a person edited it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.staff.classroom.storage.naming import Names


@dataclass
class EditableFiles:
    folder: Path
    digests: dict[str, str] = field(default_factory=dict)  # by path in the folder
    renamed: list[str] = field(default_factory=list)  # edited files that were renamed to make room

    def update(self, files: dict[str, bytes], write: Callable[[Path, bytes], None]) -> None:
        """A file that is not among `files` stays as it is."""
        wanted = {name: digest([data]) for name, data in files.items()}
        # If a file only has a new name, our copy moves there, with any marks on it.
        former = {old: name for name, old in self.digests.items() if name not in files}
        for name, data in files.items():
            path = self.folder / name
            for parent in Path(name).parents[:-1]:
                if (self.folder / parent).is_file():
                    self._rename_edited(self.folder / parent)
            if wanted[name] in former and not path.exists():
                self._move(former.pop(wanted[name]), path)
            elif self.digests.get(name) != wanted[name] and path.exists():
                if self._digest(path) in (self.digests.get(name), wanted[name]):
                    path.unlink()
                else:
                    self._rename_edited(path)
            if not path.exists():
                write(path, data)
            self.digests[name] = wanted[name]
        self.digests = {n: d for n, d in self.digests.items() if (self.folder / n).exists()}
        self.renamed = [name for name in self.renamed if (self.folder / name).exists()]

    def _digest(self, path: Path) -> str:
        return digest([path.read_bytes()]) if path.is_file() else ""

    def _move(self, name: str, path: Path) -> None:
        if (self.folder / name).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).rename(path)

    def _rename_edited(self, path: Path) -> None:
        names = Names(other.name for other in path.parent.iterdir())
        new = path.with_name(names.claim(f"{path.stem} (marked)", path.suffix))
        path.rename(new)
        self.renamed.append(new.relative_to(self.folder).as_posix())
