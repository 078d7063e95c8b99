"""What a file's name says about it, and how its bytes become text."""

import posixpath
from collections.abc import Iterable

TEXTS = (".md", ".markdown", ".txt", ".rst", ".tex", ".org", ".qmd", ".rmd")
PAGES = (".html", ".htm", ".xhtml")
PHOTOS = (".jpg", ".jpeg", ".heic", ".heif", ".tif", ".tiff")
PICTURES = (*PHOTOS, ".png", ".gif", ".webp", ".avif", ".bmp", ".svg", ".mp4", ".mov", ".webm")
OFFICE = (".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages", ".pptx", ".ppt", ".odp", ".key")
TABLES = (".xlsx", ".ods", ".numbers")
# Known not to be a student's writing. Every other file is kept.
NOT_WRITING = (".py", ".pyc", ".npy", ".npz", ".pkl", ".pickle", ".pt", ".pth", ".json", ".toml")


def suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def without_pictures(names: Iterable[str]) -> list[str]:
    return [name for name in names if suffix(name) not in PICTURES]


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return read.unicode_markup or "", read.original_encoding or "utf-8"
