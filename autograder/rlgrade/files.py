"""Writing files that are whole or absent, whenever the process is killed."""

import os
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Write beside `path`, then rename. The next write replaces a draft that a kill left."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    os.replace(draft, path)
