"""A student's code, highlighted, with the lines that the feedback points to."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape

from rlgrade.errors import Ungradable
from rlgrade.intake.lab_files import Outline
from rlgrade.results import Line
from rlgrade.submission import Submission, code_of

MAX_LINES = 5_000  # of one file on a page
MAX_CHARACTERS = 300_000
MAX_HELPERS = 10
MAX_HIGHLIGHTED = 10_000  # characters of one function. A longer one is shown without colours
FUNCTION = re.compile(r"\n(?= *(?:def|class) )")


class Listings:
    """The lab file and the modules that it imports. A notebook has a listing for each cell."""

    def __init__(self, submission: Submission | None, traced: Sequence[Line]) -> None:
        self.lines: dict[str, list[Markup]] = {}  # by label
        self.cut: set[str] = set()
        self.marked = {(line.file, line.number) for line in traced}
        pieces = _pieces(submission, {line.file for line in traced}) if submission else []
        for label, code in pieces[:MAX_LINES]:
            shown = "\n".join(code[:MAX_CHARACTERS].rstrip("\n").split("\n")[:MAX_LINES])
            self.lines[label] = highlighted(shown)
            if shown != code.rstrip("\n"):
                self.cut.add(label)

    def anchor(self, label: str, number: int) -> str:
        """The id of a marked line, or nothing if it is not on the page."""
        if (label, number) not in self.marked or not 0 < number <= len(self.lines.get(label, ())):
            return ""
        return f"line-{list(self.lines).index(label) + 1}-{number}"

    def html(self, label: str) -> Markup:
        """One listing. A loop in the template would take most of the page's time."""
        lines = [f"<div>{line}</div>" for line in self.lines[label]]
        for file, number in self.marked:
            if file == label and (anchor := self.anchor(label, number)):
                lines[number - 1] = f'<mark id="{anchor}">{self.lines[label][number - 1]}</mark>'
        return Markup("".join(lines))


def by_function(lines: Sequence[Line]) -> Iterator[list[tuple[Line, Markup]]]:
    """Traced lines, each with its highlighted code."""
    for _, group in groupby(lines, lambda line: (line.file, line.function)):
        own = list(group)
        codes = textwrap.dedent("\n".join(line.code.replace("\n", " ") for line in own))
        yield [(x, _function(code)[0]) for x, code in zip(own, codes.split("\n"), strict=True)]


def highlighted(code: str) -> list[Markup]:
    """Each line as HTML. Functions are cached one by one, since many students share them."""
    lines: list[Markup] = []
    waiting: list[str] = []
    quotes = 0
    for piece in FUNCTION.split(code):
        waiting.append(piece)
        quotes += piece.count('"""') + piece.count("'''")
        if quotes % 2 == 0:  # otherwise the next `def` is inside a string
            lines += _function("\n".join(waiting))
            waiting = []
    return lines + _function("\n".join(waiting)) if waiting else lines


def _function(code: str) -> list[Markup]:
    if len(code) > MAX_HIGHLIGHTED:
        return [escape(line) for line in code.split("\n")]
    return _coloured(code)


@lru_cache(maxsize=1_000)
def _coloured(code: str) -> list[Markup]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    formatter = HtmlFormatter(nowrap=True, classprefix="c-")
    html = highlight(f"{code}\n", PythonLexer(stripnl=False), formatter)
    # Names and punctuation have no colour, and their tags would be most of the page.
    html = re.sub(r'<span class="c-[npow]">([^<]*)</span>', r"\1", html)
    return [Markup(line) for line in html.split("\n")[:-1]]


def _pieces(submission: Submission, traced: set[str]) -> list[tuple[str, str]]:
    pieces = code_of(submission.main, submission.files[submission.main])
    if len(submission.files) == 1:
        return pieces
    imports = Outline.of("\n".join(code for _, code in pieces)).imports
    helpers = [
        name
        for name in sorted(submission.files, key=lambda name: name not in traced)
        if name != submission.main
        and name.endswith(".py")
        and (name in traced or name.split("/")[0].removesuffix(".py") in imports)
    ]
    for name in helpers[:MAX_HELPERS]:
        try:
            pieces += code_of(name, submission.files[name])
        except Ungradable as fault:
            pieces.append((name, f"# {fault}"))
    return pieces
