"""Gathers the modules and data files that a student's lab file may read."""

import re

from rlgrade.errors import Ungradable
from rlgrade.intake import lab_files
from rlgrade.intake.delivery import Delivery
from rlgrade.intake.listing import File

MAX_HELPER_BYTES = 20_000_000  # of all the modules and data files that the code may read
DATA = (".csv", ".json", ".npy", ".npz", ".pickle", ".pkl", ".toml", ".txt", ".yaml", ".yml")
UNWRITABLE = re.compile(r'[\x00-\x1f\ud800-\udfff\\:*?"<>|]|[^/]{101}|.{301}')


def helpers_of(lab: str, delivery: Delivery, main: File, taken: str) -> dict[str, bytes]:
    """The modules and data files in and under the lab file's folder, as far as they fit."""
    beside = [
        file
        for file in delivery.files
        if file.path.startswith(main.folder)
        and file.name.endswith((".py", *DATA))
        and file is not main
        and not lab_files.has_exact_name(lab, file.name)
    ]
    helpers: dict[str, bytes] = {}
    # Folded, because the scratch folder may not tell `A.py` from `a.py`.
    files, folders = {taken.casefold()}, set[str]()
    room = MAX_HELPER_BYTES
    for file in sorted(beside, key=lambda file: (not file.name.endswith(".py"), file.size)):
        path = file.path.removeprefix(main.folder)
        folded = path.casefold()
        if UNWRITABLE.search(path) or folded in files or folded in folders:
            continue
        parents = {folded[: slash.start()] for slash in re.finditer("/", folded)}
        if parents & files:
            continue
        try:
            if file.size > room:
                raise Ungradable(
                    f"{file.path} is past the limit of {MAX_HELPER_BYTES // 10**6} MB "
                    "for modules and data files."
                )
            helpers[path] = file.read()
        except Ungradable as fault:
            delivery.faults.append(str(fault))
            continue
        room -= file.size
        files.add(folded)
        folders |= parents
    return helpers
