"""A student's Markdown as HTML that runs nothing and fetches nothing."""

from __future__ import annotations

import base64
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from markupsafe import Markup

from rlgrade.staff.classroom.storage.file_kinds import suffix
from rlgrade.views.text import safe

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_FORMULA = 3_000  # characters. A longer one is shown as it was typed
MAX_PICTURE_BYTES = 30_000_000  # of all that one student's page shows
MEDIA = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
MEDIA |= {".avif": "avif", ".bmp": "bmp", ".svg": "svg+xml"}
# The HTML that people type in Markdown. Any other tag is shown as text.
ALLOWED_TAGS = "img|br|hr|sub|sup|em|strong|code|p|div|center|ul|ol|li|table|thead|tbody|tr|th|td"
ALLOWED_TAG = re.compile(
    rf"<!--|</?(?:(?:{ALLOWED_TAGS})(?:\s+\w+\s*=.*)?|[biu])\s*/?>", re.I | re.S
)
MATHML = (
    "math|mrow|mi|mn|mo|mtext|mspace|msub|msup|msubsup|mfrac|msqrt|mroot|mover|munder|munderover"
    "|mtable|mtr|mtd|mstyle|mpadded|mphantom|menclose"
)
MATHML_ATTRIBUTES = (
    "display|displaystyle|mathvariant|stretchy|fence|form|accent|linethickness|width"
)
MACRO = re.compile(r"\\(?:def|(?:re)?new(?:command|environment))")  # it could grow without end


class Pictures:
    """One student's files. Pictures go into the page itself, so that it can be sent alone."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files, self.bytes_left = files, MAX_PICTURE_BYTES
        self.shown: set[str] = set()

    def source(self, link: str, document: str = "") -> str:
        if link.startswith("data:image/"):
            return link
        link = unquote(link).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(document), link))
        name = posixpath.basename(path)
        if path not in self.files:  # the link may be a path on the student's own machine
            same = [each for each in self.files if posixpath.basename(each).lower() == name.lower()]
            if len(same) != 1 or link.startswith("http"):
                return _notice(f"Not handed in: {name}")
            path = same[0]
        if suffix(path) not in MEDIA or len(self.files[path]) > self.bytes_left:
            return _notice(f"Open it from the list of files: {name}")
        self.bytes_left -= len(self.files[path])
        self.shown.add(path)
        return data_url(MEDIA[suffix(path)], self.files[path])


def data_url(media: str, data: bytes) -> str:
    return f"data:image/{media};base64,{base64.b64encode(data).decode()}"


def _notice(text: str) -> str:
    """A picture that says why the real one is not there."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="420" height="36">'
        '<rect width="420" height="36" fill="#fdf0d5"/><text x="10" y="23" font-size="14" '
        f'font-family="sans-serif">{escape(safe(text[:56]))}</text></svg>'
    )
    return data_url("svg+xml", svg.encode())


def to_html(text: str, pictures: Pictures | None = None, document: str = "") -> Markup:
    """`document` is the path of the text's file, from which its links start."""
    import nh3

    def attribute(tag: str, name: str, value: str) -> str | None:
        if name == "src":
            return (pictures or Pictures({})).source(value, document)
        if name == "href" and not value.lower().startswith(("http://", "https://")):
            return None
        return value

    attributes = {tag: set(MATHML_ATTRIBUTES.split("|")) for tag in MATHML.split("|")}
    attributes |= {"a": {"href"}, "img": {"src", "alt", "width"}, "ol": {"start"}}
    attributes |= {tag: {"style", "colspan", "rowspan"} for tag in ("th", "td")}
    cleaned = nh3.clean(
        _parser().render(safe(text.replace("\r\n", "\n"))),
        tags=nh3.ALLOWED_TAGS | set(MATHML.split("|")),
        attributes=attributes,
        attribute_filter=attribute,
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "data", "file", "c", "d"},  # the last two are drives
    )
    return Markup(cleaned)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.texmath import texmath_plugin

    def typed(_: Any, tokens: Any, at: int, *__: Any) -> str:
        tag = tokens[at].content
        return tag if ALLOWED_TAG.match(tag) else escape(tag)

    def formula(_: Any, tokens: Any, at: int, *__: Any) -> str:
        return _mathml(tokens[at].content, tokens[at].type != "math_inline")

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
    parser.use(texmath_plugin, delimiters="brackets").use(amsmath_plugin)
    parser.use(dollarmath_plugin, allow_digits=False, double_inline=True, allow_labels=False)
    parser.add_render_rule("html_inline", typed)
    for kind in ("math_inline", "math_inline_double", "math_block", "math_block_eqno", "amsmath"):
        parser.add_render_rule(kind, formula)
    parser.render("*ready*")  # it builds its tables at first use, which threads must not share
    return parser


def _mathml(latex: str, is_block: bool) -> str:
    from latex2mathml.converter import convert

    as_typed = f"<code>{escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or MACRO.search(latex):
        return as_typed
    try:
        latex = latex.replace("{aligned}", "{align*}")
        return convert(latex, display="block" if is_block else "inline")
    except Exception:  # the library's errors have no common base
        return as_typed
