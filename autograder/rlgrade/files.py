"""Writing files that are whole or absent, whenever the process is killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFT = ".{}.rlgrade.draft"  # no file of the user's is called this


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFT.format(path.name))
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def remove_drafts(folder: Path, deep: bool = False) -> None:
    """Clear up after a process that was killed in the middle of a write."""
    for draft in list((folder.rglob if deep else folder.glob)(DRAFT.format("*"))):
        draft.unlink(missing_ok=True)
