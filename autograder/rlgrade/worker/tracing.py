"""Records which of the student's own lines ran, with the values that each produced."""

import ast
import linecache
import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from rlgrade.checks.wording import show
from rlgrade.worker.parsing import parse

MOST_EVENTS = 10_000
MOST_LINES = 200  # that are sent, of which the grader picks those to show
COMMENT = re.compile(r"""\s+#[^"]*$""")  # the values take its place
KEPT = 3  # values for each thing that a line sets


class RecordingDone(BaseException):
    """Ends a run once nothing more will be recorded of it."""


@dataclass
class Record:
    """One statement, and all its runs."""

    file: str
    statement: ast.stmt
    function: str
    times: int = 0
    last: int = 0  # when it last ran
    values: dict[str, deque[str]] = field(default_factory=dict)
    branches: dict[str, int] = field(default_factory=dict)

    def produced(self, name: str, value: Any) -> None:
        self.values.setdefault(name, deque(maxlen=KEPT + 1)).append(show(value, room=48))

    def summary(self) -> str:
        parts = []
        for name, values in self.values.items():
            shown = list(values)[-1:] if len(set(values)) == 1 else list(values)[-KEPT:]
            while len(shown) > 1 and sum(map(len, shown)) > 40:
                shown.pop(0)
            start = "..., " if len(shown) < len(values) and len(set(values)) > 1 else ""
            parts.append(f"{name} {start}{', then '.join(shown)}")
        if len(self.branches) > 1:
            word, count = next(iter(self.branches.items()))
            parts.append(f"{word} {count} of {self.times} times")
        else:
            parts += self.branches
        return "; ".join(parts)


class Trace:
    def __init__(self, folder: Path) -> None:
        self.folder = f"{folder}{os.sep}"
        self.statements: dict[str, dict[int, ast.stmt]] = {}  # by file and line
        self.records: dict[ast.stmt, Record] = {}
        self.events = 0
        self.in_story: set[str] = set()  # the functions that ran outside `summed_up`

    @property
    def was_cut(self) -> bool:
        return self.events > MOST_EVENTS

    @contextmanager
    def recording(self) -> Iterator[None]:
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(None)

    def lines(self) -> list[list[Any]]:
        """The most recent first, each as [file, number, function, code, what it produced]."""
        found = []
        # Leave out functions that ran only while the scenario was setting things up.
        main_functions = self.in_story - {"__init__"}
        relevant = [
            record
            for record in self.records.values()
            if record.function in self.in_story or not main_functions
        ]
        for record in sorted(relevant, key=lambda record: -record.last):
            numbers = _own_lines(record.statement)
            for number in numbers:
                code = COMMENT.sub("", linecache.getline(record.file, number).rstrip())
                values = record.summary() if number == numbers[-1] else ""
                found.append(
                    [record.file.removeprefix(self.folder), number, record.function, code, values]
                )
        return found[:MOST_LINES]

    def _enter(self, frame: FrameType, event: str, value: Any) -> Any:
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        if not file.startswith(self.folder) or name.startswith("<"):
            return None
        if file not in self.statements:
            self.statements[file] = _by_line(file)
        if sys.getprofile():
            self.in_story.add(name)
        running: Record | None = None
        raised = False

        def follow(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal running, raised
            self.events += 1
            if self.was_cut:
                raise RecordingDone
            statement = self.statements[file].get(frame.f_lineno) if event == "line" else None
            moved_on = statement and not (running and running.statement is statement)
            if running and event == "exception" and not issubclass(value[0], StopIteration):
                running.branches, raised = {f"raised {value[0].__name__}": 1}, True
            elif event == "return" or moved_on:
                if running and not raised:
                    self._finish(running, frame, statement, value)
                running, raised = self._start(file, statement, name) if statement else None, False
            return follow

        return follow

    def _start(self, file: str, statement: ast.stmt, function: str) -> Record:
        if statement not in self.records:
            self.records[statement] = Record(file, statement, function)
        record = self.records[statement]
        record.times, record.last = record.times + 1, self.events
        return record

    def _finish(
        self, record: Record, frame: FrameType, following: ast.stmt | None, returned: Any
    ) -> None:
        statement = record.statement
        entered = following is not None and following in getattr(statement, "body", ())
        if (
            isinstance(statement, ast.If | ast.While)
            and statement.body[0].lineno > statement.lineno
        ):
            word = "true" if entered else "false"
            record.branches[word] = record.branches.get(word, 0) + 1
        elif isinstance(statement, ast.Return) and statement.value:
            record.produced("returns", returned)
        elif entered or not isinstance(statement, ast.For):
            for target in _targets(statement):
                # Reading a name or an entry back runs none of the student's functions again.
                with suppress(Exception):
                    text, code = _reader(target)
                    record.produced(f"{text} =", eval(code, frame.f_globals, frame.f_locals))


def _by_line(file: str) -> dict[int, ast.stmt]:
    """The statement that each line belongs to. Where one line has several, the outermost."""
    found: dict[int, ast.stmt] = {}
    text = "\n".join(line.rstrip("\n") for line in linecache.getlines(file))
    for top in parse(text)[0]:
        for node in ast.walk(top):
            if isinstance(node, ast.stmt) and not isinstance(node, ast.ClassDef | ast.FunctionDef):
                for number in _own_lines(node):
                    found.setdefault(number, node)
    return found


def _own_lines(statement: ast.stmt) -> range:
    """Of a loop or a branch, only those of its header."""
    last = statement.end_lineno or statement.lineno
    if hasattr(statement, "body"):
        header = [getattr(statement, part, None) for part in ("test", "iter")]
        last = max([statement.lineno, *(part.end_lineno for part in header if part)])
    return range(statement.lineno, last + 1)


@cache
def _reader(target: ast.expr) -> tuple[str, CodeType]:
    text = ast.unparse(target)
    return text, compile(text, "<target>", "eval")


@cache
def _targets(statement: ast.stmt) -> list[ast.expr]:
    """What a statement sets, or the list or dict whose method it calls."""
    match statement:
        case ast.Assign(targets=waiting):
            waiting = list(waiting)
        case ast.AugAssign(target=one) | ast.AnnAssign(target=one) | ast.For(target=one):
            waiting = [one]
        case ast.Expr(ast.Call(ast.Attribute(one, "append" | "add" | "extend" | "clear" | "fill"))):
            waiting = [one]
        case _:
            return []
    found = []
    while waiting:
        target = waiting.pop(0)
        if isinstance(target, ast.Tuple | ast.List):
            waiting[:0] = target.elts
        elif isinstance(target, ast.Starred):
            waiting.insert(0, target.value)
        elif not any(
            isinstance(n, ast.Call) or getattr(n, "id", "") == "_" for n in ast.walk(target)
        ):
            found.append(target)
    return found
