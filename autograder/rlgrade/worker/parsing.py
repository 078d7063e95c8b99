"""Parses a file that may be partly broken, keeping every statement and method that is whole."""

import ast
import re
import sys
import warnings

from rlgrade.worker import newer_syntax

NOTEBOOK_LINE = re.compile(r"[ \t]*(?:[!%]|\w+\s*=\s*[!%])")
# The start of a top-level statement. A definition after one stray space counts as well.
STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]| def | class ")
DEFINITION = re.compile(r"([ \t]*)(def|class)[ \t]+(\w+)")
UNFINISHED = re.compile(r"unterminated triple|never closed|unexpected EOF")
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
SYNTAX_ERROR = "syntax error: "  # how the note on one starts


def parse(text: str) -> tuple[list[ast.stmt], dict[int, str]]:
    """The top-level statements, and what was left out by line number.

    A function that does not parse becomes one that raises its syntax error when it is called.
    """
    source = _Source(text)
    whole = source.read(0, len(source.lines))
    if isinstance(whole, list):
        return whole, source.problems
    if sys.version_info >= (3, 12):
        return source.statements(), source.problems
    source = _Source(newer_syntax.rewrite(text))
    return [newer_syntax.restore(statement) for statement in source.statements()], source.problems


class _Source:
    """Spans are of line indices, from `start` up to but not including `end`."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.problems: dict[int, str] = {}

    def statements(self) -> list[ast.stmt]:
        whole = self.read(0, len(self.lines))
        if isinstance(whole, list):
            return whole
        starts = [i for i, line in enumerate(self.lines) if STATEMENT.match(line)]
        pieces: list[tuple[int, int, list[ast.stmt] | SyntaxError]] = []
        for start, end, piece in self.pieces([0, *starts], len(self.lines)):
            if pieces and self.lost_indentation(start, end, piece) and self.header(*pieces[-1][:2]):
                start = pieces.pop()[0]
                piece = self.read(start, end)
            pieces.append((start, end, piece))
        return [node for piece in pieces for node in self.recover(*piece)]

    def read(self, start: int, end: int, member: bool = False) -> list[ast.stmt] | SyntaxError:
        """The span's statements, with their true line numbers, or the first error in it."""
        while True:
            head = "\n" * (start - 1) + "class _:\n" if member else "\n" * start
            text = head + "\n".join(self.lines[start:end]) + "\n"
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    tree = ast.parse(text)
                    compile(tree, "", "exec")  # finds more, such as a `return` outside a function
                if member and len(tree.body) > 1:
                    raise SyntaxError(
                        "it has lost its indentation", ("", tree.body[1].lineno, 0, "")
                    )
                return tree.body[0].body if member else tree.body  # type: ignore[attr-defined]
            except UNPARSABLE as error:
                line = min(max(getattr(error, "lineno", 0) or 0, start + 1), end)
                why = getattr(error, "msg", "it is too complex to read")
                if not NOTEBOOK_LINE.match(code := self.lines[line - 1]):
                    return SyntaxError(why, ("", line, 0, ""))
                self.problems[line] = "notebook commands are never run"
                self.lines[line - 1] = code[: len(code) - len(code.lstrip())] + "pass"

    def pieces(
        self, starts: list[int], end: int, member: bool = False
    ) -> list[tuple[int, int, list[ast.stmt] | SyntaxError]]:
        """Cut at `starts`, but not after a decorator or inside a string or bracket that closes."""
        cuts = sorted({*starts, end})
        cuts = [
            cut
            for before, cut in zip([None, *cuts], cuts, strict=False)
            if before is None or cut == end or not self.lines[before].lstrip().startswith("@")
        ]
        pieces = []
        at = 0
        while at < len(cuts) - 1:
            first = piece = self.read(cuts[at], cuts[at + 1], member)
            stop = at + 1
            while isinstance(piece, SyntaxError) and UNFINISHED.search(piece.msg):
                if stop == len(cuts) - 1:
                    break
                stop += 1
                piece = self.read(cuts[at], cuts[stop], member)
            if isinstance(piece, SyntaxError):
                # Broken, so it runs on to the next cut that is not inside its own strings.
                stop, piece = at + 1, first
            pieces.append((cuts[at], cuts[stop], piece))
            at = stop
        return pieces

    def lost_indentation(self, start: int, end: int, piece: list[ast.stmt] | SyntaxError) -> bool:
        """Is this the rest of the definition above, after a line that lost its indentation?"""
        if isinstance(piece, list):
            return False
        has_methods = any(re.match(r"\s+def ", line) for line in self.lines[start:end])
        if header := self.header(start, end):
            takes_self = re.search(r"\(\s*self\b", "".join(self.lines[start:end][:2]))
            return has_methods and header[1][2] == "def" and bool(takes_self)
        return has_methods or bool(re.search("unexpected indent|outside function", piece.msg))

    def header(self, start: int, end: int) -> tuple[int, re.Match[str]] | None:
        """The line on which the span's definition starts, if it is a definition."""
        for i in range(start, end):
            if not self.lines[i].lstrip().startswith("@"):
                match = DEFINITION.match(self.lines[i])
                return (i, match) if match else None
        return None

    def recover(self, start: int, end: int, piece: list[ast.stmt] | SyntaxError) -> list[ast.stmt]:
        if isinstance(piece, list):
            return piece
        header = self.header(start, end)
        if (
            header
            and header[1][2] == "class"
            and (kept := self.recover_class(start, header[0], end))
        ):
            return kept
        self.problems[piece.lineno or start + 1] = SYNTAX_ERROR + piece.msg
        if not header or header[1][2] == "class":
            return []
        stub = f"def {header[1][3]}(*args, **kwargs): raise SyntaxError({piece.msg!r})"
        try:
            return ast.parse("\n" * ((piece.lineno or 1) - 1) + stub).body
        except SyntaxError:  # the name itself is the error
            return []

    def recover_class(self, start: int, header: int, end: int) -> list[ast.stmt]:
        """The class with each of its members read apart, or nothing if its header is broken."""
        methods = {
            i: len(match[1].expandtabs(4))
            for i in range(header + 1, end)
            if (match := re.match(r"([ \t]*)(def |@)", self.lines[i]))
        }
        indents = [indent for indent in methods.values() if indent]
        if not indents:
            return []
        # Anything much deeper than the usual method is a function inside one.
        shallow = [indent for indent in indents if indent < 2 * indents[0]]
        usual = max(shallow, key=lambda indent: (shallow.count(indent), indent % 4 == 0))
        starts = [i for i, indent in methods.items() if indent < 2 * usual]
        try:
            head = "\n" * start + "\n".join(self.lines[start : header + 1])
            (shell,) = ast.parse(head + "\n pass").body
        except UNPARSABLE:
            return []
        assert isinstance(shell, ast.ClassDef)
        for at, stop, piece in self.pieces([header + 1, *starts], end, member=True):
            if methods.get(at, usual) != usual:
                piece = SyntaxError(
                    "it is not indented like the other methods", ("", at + 1, 0, "")
                )
            if at in methods or isinstance(piece, list) or "indented block" not in piece.msg:
                shell.body += self.recover(at, stop, piece)
        return [shell]
