"""The one rule for which files come along with a lab file, wherever it is checked or graded.

A file or folder beside it comes along if its code, or that of a module which came along, names
it. Nothing else is opened, so the rest of a student's folder costs no time and forces no regrade.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from rlgrade.errors import Ungradable
from rlgrade.intake.listing import KIT, VIRTUAL_ENVIRONMENT, File, is_litter, listing, on_disk
from rlgrade.intake.mentions import Mentions
from rlgrade.submission import whole_code

MAX_HELPER_BYTES = 20_000_000  # of all the modules and data files that the code may read
MAX_IN_FOLDER = 2_000  # files, in one folder that the code names
UNWRITABLE = re.compile(r'[\x00-\x1f\ud800-\udfff\\:*?"<>|]|[^/]{101}|.{301}')
# Graded code has no library to read these with. It names them only to save them.
PICTURES = re.compile(r"\.(png|jpe?g|gif|svg|webp|mp4|pdf|docx?|odt|pages|pptx?)\Z", re.IGNORECASE)
# These are most likely written work, so they come along only under their own full names.
WRITING = re.compile(r"\.(md|html?|rtf|tex|ipynb)\Z|(^|/)results\.json\Z", re.IGNORECASE)

# For each file or folder beside the lab file, by name: a function that lists its files.
Neighbours = dict[str, Callable[[], Iterable[File]]]


def gather(
    name: str, data: bytes, beside: Neighbours, patterns: bool = True
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The lab file with all that it may read, and why any file that it names was left out."""
    mentions, collection = Mentions(), _Collection(name, data)
    unopened = sorted(beside.keys() - {name})
    unread = [name]
    while unread:
        for path in unread:
            with suppress(Ungradable):  # loading it will tell why
                mentions.read(whole_code(path, collection.files[path]))
        named = {
            each
            for each in unopened
            if each in mentions.names or (patterns and mentions.fits_pattern(each))
        }
        unopened = [each for each in unopened if each not in named]
        found = [file for each in sorted(named) for file in collection.listed(each, beside[each])]
        wanted = [
            file
            for file in found
            if not PICTURES.search(file.name)
            and (file.name in mentions.names or not WRITING.search(file.name))
        ]
        # If room runs out, modules come first, and then what is named in full.
        wanted.sort(
            key=lambda f: (not f.name.endswith(".py"), f.name not in mentions.names, f.size, f.path)
        )
        unread = [
            file.path for file in wanted if collection.add(file) and file.name.endswith(".py")
        ]
    return collection.files, collection.faults


class _Collection:
    """Accepts files until the size limit is reached, if their paths are valid on every system."""

    def __init__(self, name: str, data: bytes) -> None:
        self.files = {name: data}
        self.faults: dict[str, str] = {}  # by path
        self.bytes_left = MAX_HELPER_BYTES
        # Folded, because the scratch folder may not tell `A.py` from `a.py`.
        self.paths, self.folders = {name.casefold()}, set[str]()

    def listed(self, name: str, files: Callable[[], Iterable[File]]) -> list[File]:
        try:
            found = list(islice(files(), MAX_IN_FOLDER + 1))
        except Ungradable as fault:
            self.faults[name] = str(fault)
            return []
        if len(found) > MAX_IN_FOLDER:
            self.faults[name] = f"{name} holds more than {MAX_IN_FOLDER:,} files."
            return []
        return found

    def add(self, file: File) -> bool:
        folded = file.path.casefold()
        parents = {folded[: slash.start()] for slash in re.finditer("/", folded)}
        clashes = folded in self.paths or folded in self.folders or parents & self.paths
        if clashes or UNWRITABLE.search(file.path):
            return False
        try:
            if file.size > self.bytes_left:
                raise Ungradable(
                    f"{file.path} is past the limit of {MAX_HELPER_BYTES // 10**6} MB "
                    "for modules and data files."
                )
            self.files[file.path] = file.read()
        except Ungradable as fault:
            self.faults[file.path] = str(fault)
            return False
        self.bytes_left -= file.size
        self.paths.add(folded)
        self.folders |= parents
        return True


def among(files: Iterable[File]) -> Neighbours:
    """Neighbours from files that are already listed, with paths from the lab file's folder."""
    groups: dict[str, list[File]] = {}
    for file in files:
        groups.setdefault(file.path.partition("/")[0], []).append(file)
    return {name: group.copy for name, group in groups.items()}


def in_folder(folder: Path) -> Neighbours:
    """Neighbours from a folder on disk. None is opened until the code names it."""
    names = [name for name in os.listdir(folder) if not is_litter(name)]
    return {name: partial(_files_of, folder.resolve(), name) for name in names}


def _files_of(folder: Path, name: str) -> Iterator[File]:
    files: Iterable[File] = [on_disk(folder / name)]
    if (folder / name).is_dir() and not (folder / name).is_symlink():
        if os.path.exists(folder / name / VIRTUAL_ENVIRONMENT):
            return
        files = (file.moved(f"{name}/{file.path}") for file in listing(folder / name))
    for file in files:
        if f"/{KIT}/" in f"/{file.path}":
            continue
        if not file.link:
            yield file
            continue
        target = Path(os.path.realpath(folder / file.path))
        if not target.is_relative_to(folder):
            why = f"{file.path} is a link that leads outside the lab file's folder."
            yield File.refused(file.path, why)
        elif target.is_file():
            yield on_disk(target).moved(file.path)
