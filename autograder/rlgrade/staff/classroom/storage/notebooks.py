"""Takes the writing and the pictures out of a notebook."""

import base64
import json
import posixpath
from typing import Any
from urllib.parse import quote

from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable
from rlgrade.staff.classroom.storage import file_kinds, handout

SUFFIXES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    "image/svg+xml": ".svg",
}


def written_parts(lab: Lab, path: str, data: bytes) -> dict[str, bytes]:
    """`PATH.md` with the student's Markdown cells and plots, and the pictures that it links to."""
    folder, name = posixpath.split(path)
    files: dict[str, bytes] = {}

    def link_to(picture: dict[str, Any]) -> str:
        """Adds the picture to `files`. A notebook holds it under its media type."""
        kind = next((kind for kind in SUFFIXES if kind in picture), None)
        if kind is None:
            return ""
        text, suffix = "".join(picture[kind]), SUFFIXES[kind]
        link = f"{name}.pictures/{len(files) + 1}{suffix}"
        content = text.encode() if suffix == ".svg" else base64.b64decode(text)
        files[posixpath.join(folder, link)] = content
        return quote(link)

    parts = []
    try:
        for cell in json.loads(file_kinds.decoded(data)[0])["cells"]:
            if cell["cell_type"] == "code":
                links = [link_to(output.get("data", {})) for output in cell.get("outputs", ())]
                parts += [f"![]({link})" for link in links if link]
                continue
            text, attachments = "".join(cell["source"]), cell.get("attachments") or {}
            # The longest names come first, because a short one may be the start of a long one.
            for label in sorted(attachments, key=len, reverse=True):
                link = link_to(attachments[label])
                for spelling in (label, quote(label)):
                    text = text.replace(f"attachment:{spelling}", link)
            if text.strip() and not handout.is_notebook_cell(lab, text):
                parts.append(text)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Ungradable("It is not a readable notebook.") from error
    if parts:
        files[f"{path}.md"] = ("\n\n".join(parts) + "\n").encode(errors="replace")
    return files
