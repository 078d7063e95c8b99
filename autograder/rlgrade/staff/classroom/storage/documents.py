"""Gathers a student's written work, which staff mark by hand.

A file is kept unless it is known not to be the student's writing. Files keep their places
relative to each other, so that links between them still work.
"""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import unquote

from rlgrade import written
from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable
from rlgrade.intake import archives, lab_files
from rlgrade.intake.listing import File
from rlgrade.intake.student_files import StudentFiles
from rlgrade.staff.classroom.storage import answers, handout, notebooks
from rlgrade.staff.classroom.storage import file_kinds as kinds
from rlgrade.staff.classroom.storage.answers import is_named_as_asked, is_readme, may_hold_answers
from rlgrade.staff.classroom.storage.naming import Names, folded, writable
from rlgrade.staff.classroom.storage.sanitize import BUNDLE, sanitized

MAX_FILES = 500  # for each student
MAX_BYTES = 200_000_000  # of those files together
MAX_PATH_BYTES = 500  # a file with a longer path is kept at the top
KIT_FILES = re.compile(r"(^|/)(rlgrade_\w+/|requirements\.txt\Z)")  # from the handout's zip
LINK = re.compile(r"""\]\(<?([^()<>"\n]{1,300})|src="([^"\n]{1,300})""")  # in Markdown
BUNDLE_INDEX = re.compile(rf"(?P<zip>{BUNDLE.pattern}Index\.zip)/(?P<member>.+)", re.IGNORECASE)


@dataclass
class Documents:
    files: dict[str, bytes] = field(default_factory=dict)  # by a path that is safe to write
    missing: str = ""  # which written answers seem to be missing


def gather(lab: Lab, handed_in: StudentFiles) -> Documents:
    """What cannot be kept is named in `handed_in.notes`."""
    found, left_out = _read(lab, handed_in)
    if left_out:
        shown = ", ".join(left_out[:5])
        more = f" and {len(left_out) - 5} more" if len(left_out) > 5 else ""
        limit = f"{MAX_FILES} files and {MAX_BYTES // 10**6} MB"
        handed_in.notes.append(f"Not kept for marking: {shown}{more}. The limit is {limit}.")
    given = {path for path, data in found.items() if handout.is_handed_out(lab, data)}
    own = {path: data for path, data in found.items() if path not in given}
    missing = ""
    if not any(may_hold_answers(lab, path, data) for path, data in own.items()):
        blank = [path for path in found if is_named_as_asked(lab, path) and not is_readme(path)]
        missing = "No written answers were found."
        if blank:
            missing = f"No written answers were found in {posixpath.basename(blank[0])}."
    # A picture from the handout is kept only if the student's own text shows it.
    texts = [data for path, data in own.items() if kinds.suffix(path) in kinds.TEXTS]
    for path in sorted(given):
        name = posixpath.basename(path).encode(errors="replace")
        if kinds.suffix(path) in kinds.PICTURES and any(name in text for text in texts):
            own[path] = found[path]
    files = _without_common_folder(_unpacked(own))
    files = _safe(files | _linked_copies(files))
    if not missing and (unanswered := answers.find(lab, files).blank):
        missing = written.still_blank(unanswered)
    return Documents(files, missing)


def _read(lab: Lab, handed_in: StudentFiles) -> tuple[dict[str, bytes], list[str]]:
    """The files by path, with notebooks taken apart, and the paths of those past the limits."""

    def importance(file: File) -> tuple[bool, bool, bool, int]:
        suffix = kinds.suffix(file.name)
        is_document = suffix in (*kinds.TEXTS, *kinds.OFFICE, *kinds.PAGES, ".ipynb")
        is_asked = is_document and is_named_as_asked(lab, file.path)
        return not is_asked, not is_document, suffix not in kinds.PICTURES, file.path.count("/")

    found: dict[str, bytes] = {}
    left_out, bytes_left = [], MAX_BYTES
    for file in sorted(handed_in.files, key=importance):
        if not _may_be_writing(lab, file.path):
            continue
        if len(found) >= MAX_FILES or file.size > bytes_left:
            left_out.append(file.path)
            continue
        bytes_left -= file.size
        try:
            parts = _parts(lab, file)
        except Ungradable as fault:
            handed_in.notes.append(f"Not kept for marking: {file.path}. {fault}")
            continue
        # A notebook's text comes last among its parts, and matters most.
        for path, data in reversed(parts.items()):
            if len(found) < MAX_FILES:
                found[path] = data
            else:
                left_out.append(path)
    return found, left_out


def _parts(lab: Lab, file: File) -> dict[str, bytes]:
    path, data = lab_files.without_second_suffix(file.path), file.read()
    is_script = kinds.suffix(path) == ".py" and not is_named_as_asked(lab, path)
    if is_script and not data.lstrip().startswith(b"{"):
        return {}
    if is_script or kinds.suffix(path) == ".ipynb":  # a notebook may have been renamed to `.py`
        try:
            return notebooks.written_parts(lab, path, data)
        except Ungradable:
            pass  # it is damaged, so it is kept whole, as text
    return {file.path: data}


def _may_be_writing(lab: Lab, path: str) -> bool:
    if KIT_FILES.search(path):
        return False
    name = posixpath.basename(path)
    if lab_files.is_named_like_lab(lab.name, name) or is_named_as_asked(lab, name):
        return True
    return kinds.suffix(lab_files.without_second_suffix(name)) not in kinds.NOT_WRITING


def _unpacked(files: dict[str, bytes]) -> dict[str, bytes]:
    """Move files out of their archives, unless two different files would get the same path."""
    files = _with_indexes_zipped(files)
    moved: dict[str, bytes] = {}
    for path, data in files.items():
        *folders, name = path.split("/")
        folders = [folder for folder in folders if not archives.is_archive(folder)]
        if moved.setdefault("/".join([*folders, name]), data) != data:
            return files
    return moved


def _with_indexes_zipped(files: dict[str, bytes]) -> dict[str, bytes]:
    """A Pages bundle holds its text in `Index.zip`, which was opened like any other archive."""
    kept, indexes = {}, defaultdict[str, io.BytesIO](io.BytesIO)
    for path, data in files.items():
        if match := BUNDLE_INDEX.fullmatch(path):
            with zipfile.ZipFile(indexes[match["zip"]], "a") as archive:
                archive.writestr(zipfile.ZipInfo(_writable_path(match["member"])), data)
        else:
            kept[path] = data
    return kept | {path: index.getvalue() for path, index in indexes.items()}


def _without_common_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    # A bundle is one document, so its folder stays.
    tops = [match[0].rstrip("/") if (match := BUNDLE.match(path)) else path for path in files]
    common = posixpath.commonpath([posixpath.dirname(top) for top in tops] or [""])
    return {path.removeprefix(f"{common}/"): data for path, data in files.items()}


def _linked_copies(files: dict[str, bytes]) -> dict[str, bytes]:
    """A platform's upload has no folders, so `plot.png` is copied to where a link expects it."""
    pictures = {path for path in files if "/" not in path and kinds.suffix(path) in kinds.PICTURES}
    copies = {}
    for path, data in files.items():
        if not pictures or "/" in path or kinds.suffix(path) not in kinds.TEXTS:
            continue
        for in_markdown, in_html in LINK.findall(kinds.decoded(data)[0]):
            target = posixpath.normpath(unquote(in_markdown or in_html).strip())
            name = posixpath.basename(target)
            is_inside = ":" not in target and not target.startswith(("/", "."))
            if name in pictures and is_inside and target not in files:
                copies[target] = files[name]
                pictures.remove(name)
    return copies


def _safe(files: dict[str, bytes]) -> dict[str, bytes]:
    """Make the files safe to open, and their paths distinct on every file system."""
    safe = [
        item
        for path, data in files.items()
        for item in sanitized(_writable_path(path), data).items()
    ]
    folders = {path[: slash.start()] for path, _ in safe for slash in re.finditer("/", path)}
    names = Names(folders)
    safe.sort(key=lambda item: (item[0].count("/"), folded(item[0])))
    return {names.claim(*posixpath.splitext(path)): data for path, data in safe}


def _writable_path(path: str) -> str:
    parts = [writable(part) for part in path.split("/")]
    whole = "/".join(parts)
    return whole if len(whole.encode()) <= MAX_PATH_BYTES else parts[-1]
