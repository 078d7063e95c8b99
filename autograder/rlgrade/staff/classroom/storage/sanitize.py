"""Turns a student's file into one that runs nothing and fetches nothing when a TA opens it."""

import base64
import io
import posixpath
import re
from contextlib import suppress
from html import escape
from xml.etree import ElementTree

from rlgrade.staff.classroom.storage import file_kinds as kinds

# Opening one of these runs nothing. Any other suffix might, so `.txt` is added to it.
PASSIVE = (*kinds.TEXTS, *kinds.PICTURES, *kinds.OFFICE, *kinds.TABLES, ".bib")
# A document that macOS saves as a folder. It opens only if its parts keep their names.
BUNDLE = re.compile(r".*?\.(pages|key|numbers|rtfd)/", re.IGNORECASE)
BUNDLE_PARTS = ("", ".iwa", ".plist", ".zip")
PAGE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file: data:">
<p><small>Shown without its scripts and styles. The original is {original}.</small></p><hr>
{body}
"""


def sanitized(path: str, data: bytes) -> dict[str, bytes]:
    """The safe files to write in place of this one, by path. They keep all of its content."""
    suffix = kinds.suffix(path)
    if suffix == ".svg":
        return {path: _svg(data)}
    if suffix in kinds.PAGES:
        readable = f"{path}.html" if suffix == ".xhtml" else path
        return {readable: _page(posixpath.basename(path), data), f"{path}.txt": data}
    if suffix in PASSIVE or (BUNDLE.match(path) and suffix in BUNDLE_PARTS):
        return {path: data}
    return {f"{path}.txt": data}


def _page(name: str, data: bytes) -> bytes:
    import nh3

    def without_data_links(tag: str, attribute: str, value: str) -> str | None:
        return None if attribute == "href" and "data:" in value.lower() else value

    body = nh3.clean(
        kinds.decoded(data)[0],
        url_schemes={"http", "https", "data"},  # a page's own pictures are often `data:`
        attribute_filter=without_data_links,
    )
    return PAGE.format(original=escape(f"{name}.txt"), body=body).encode()


def _svg(data: bytes) -> bytes:
    """A browser runs an SVG file's scripts, but not those of an SVG that is an image in another."""
    size = ""
    with suppress(ElementTree.ParseError, StopIteration, ValueError, LookupError):
        _, root = next(ElementTree.iterparse(io.BytesIO(data), ["start"]))
        for name in ("width", "height"):
            if name in root.attrib:
                size += f' {name}="{escape(root.attrib[name])}"'
    source = f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}"
    image = f'<image width="100%" height="100%" href="{source}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg"{size}>{image}</svg>\n'.encode()
