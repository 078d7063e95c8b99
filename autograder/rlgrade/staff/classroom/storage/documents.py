"""Picks out a student's written work, which staff mark by hand."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cache

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable
from rlgrade.intake.delivery import Delivery
from rlgrade.intake.listing import File
from rlgrade.staff.classroom.storage.naming import Names, writable

MAX_DOCUMENTS = 20
MAX_DOCUMENT_BYTES = 100_000_000  # of one student's, together
DOCUMENTS, TEXTS = (".pdf", ".docx", ".doc", ".odt"), (".md", ".txt")
PASSIVE = (*DOCUMENTS, *TEXTS, ".png", ".jpg", ".jpeg", ".gif")  # a browser runs none of these


def to_mark(lab: Lab, delivery: Delivery) -> dict[str, bytes]:
    """The files for marking by hand, under names that are safe to write and to open."""
    documents: dict[str, bytes] = {}
    names, room = Names(), MAX_DOCUMENT_BYTES
    for file in _asked_for(lab, delivery.files):
        if len(documents) == MAX_DOCUMENTS or file.size > room:
            limit = f"{MAX_DOCUMENTS} documents and {MAX_DOCUMENT_BYTES // 10**6} MB"
            delivery.notes.append(f"Not kept: {file.path}. The limit is {limit}.")
            if len(documents) == MAX_DOCUMENTS:
                break
            continue
        try:
            data = file.read()
        except Ungradable as fault:
            delivery.notes.append(f"Not kept: {file.path}. {fault}")
            continue
        if data.replace(b"\r\n", b"\n") in _handed_out(lab.name) or data in documents.values():
            continue
        name = writable(file.name)
        stem, suffix = posixpath.splitext(name)
        parts = (stem, suffix) if suffix.lower() in PASSIVE else (name, ".txt")
        documents[names.claim(*parts)] = data
        room -= len(data)
    return documents


def _asked_for(lab: Lab, files: list[File]) -> list[File]:
    """Those that the lab names, in any case, or that may be them renamed. The topmost are first."""
    stems = [re.split(r"\W", pattern)[0] for pattern in lab.by_hand]
    renamed = [f"*{stem}*{suffix}" for stem in stems if stem for suffix in TEXTS]
    wanted = [each.lower() for each in [*lab.by_hand, *renamed, *(f"*{s}" for s in DOCUMENTS)]]
    found = [file for file in files if any(fnmatchcase(file.name.lower(), w) for w in wanted)]
    return sorted(found, key=lambda file: file.path.count("/"))


@cache
def _handed_out(lab: str) -> set[bytes]:
    """The handout's own documents, which hold nothing to mark."""
    paths = course.public_folder(lab).glob("*.md")
    return {path.read_bytes().replace(b"\r\n", b"\n") for path in paths}
