"""The checks' own plain text as HTML. It may quote a student, so it is never read as Markdown."""

import re
import textwrap
from itertools import groupby

from markupsafe import Markup, escape

# A row of a grid or a table has columns, or has no word.
DRAWN = re.compile(r"\S {3,}\S|^(?!.*[A-Za-z]{2})")


def inline(text: str) -> Markup:
    """With `code` set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def blocks(text: str) -> Markup:
    """Sentences wrap. Drawings keep their shape, and scroll if they must."""
    parts = []
    for is_drawn, lines in groupby(text.splitlines(), lambda line: bool(DRAWN.search(line))):
        block = textwrap.dedent("\n".join(lines)).strip("\n")
        if block:
            tag = Markup("<pre>{}</pre>" if is_drawn else '<p class="told">{}</p>')
            parts.append(tag.format(inline(block)))
    return Markup().join(parts)
