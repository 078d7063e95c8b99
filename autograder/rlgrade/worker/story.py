"""Records the calls between a scenario and the student's code. They are a failed case's story.

A case is recorded only when it is run again after a failure, so correct code pays nothing.
"""

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks import comparison, data
from rlgrade.checks.observations import note
from rlgrade.checks.wording import show

OURS = tuple(
    f"{folder}{os.sep}"
    for folder in (
        course.ROOT / "assignments",
        course.PACKAGE / "checks",
        course.PACKAGE / "worlds",
    )
)
PLUMBING = (comparison.__file__, data.__file__)  # only stand-ins call these, so stories skip them
MOST_EVENTS = 3000  # after which recording stops, since it slows the code down
FIRST, LAST, START = 4, 8, 20  # the lines that are kept of a long story


@dataclass
class Event:
    text: str
    owner: Any = None  # the object whose method it is
    nested: bool = False  # the student's code called a stand-in
    gave: str = ""


class Story:
    def __init__(self, folder: Path) -> None:
        self.folder = f"{folder}{os.sep}"
        self.events: list[Event] = []
        self.open: list[tuple[FrameType, Event]] = []  # a call of theirs, then one of ours
        self.names: dict[int, str] = {}  # of the owners, by id
        self.cut = False

    @contextmanager
    def recording(self) -> Iterator[None]:
        sys.setprofile(self._see)
        try:
            yield
        finally:
            sys.setprofile(None)

    def lines(self, from_start: bool) -> list[str]:
        """A long story keeps its end, where the fault showed, unless it is told `from_start`."""
        lines = []
        for text, alike in groupby(map(self._line, self.events)):
            count = len(list(alike))
            lines.append(text if count == 1 else f"{text}, {count:,} times")
        if (self.cut or from_start) and len(lines) > START:
            return [*lines[:START], "and so on"]
        if len(lines) > FIRST + LAST + 1 and not from_start:
            lines[FIRST:-LAST] = [f"... {len(lines) - FIRST - LAST:,} more lines ..."]
        return lines

    def _see(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and self.open and self.open[-1][0] is frame:
            _, call = self.open.pop()
            if value is not None:
                call.gave = show(value, room=60)
        elif event == "call" and frame.f_code is note.__code__:
            parts = [p if isinstance(p, str) else _written(p) for p in frame.f_locals["parts"]]
            self.events.append(Event(" ".join(parts), nested=bool(self.open)))
        elif event == "call" and self._crosses(frame):
            self.events.append(self._call(frame))
            self.open.append((frame, self.events[-1]))
        if len(self.events) > MOST_EVENTS:
            self.cut = True
            sys.setprofile(None)

    def _crosses(self, frame: FrameType) -> bool:
        """Does this call go from the scenario to the student, or from there to a stand-in?"""
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        if not self.open:
            return file.startswith(self.folder) and not name.startswith("<")
        if file in PLUMBING:
            return False
        public = name == "__call__" or name[0] not in "_<"
        return len(self.open) == 1 and public and file.startswith(OURS) and not _is_property(frame)

    def _call(self, frame: FrameType) -> Event:
        names, star, stars, values = inspect.getargvalues(frame)
        given = [(name, values.get(name)) for name in names]
        owner = given.pop(0)[1] if names[:1] == ["self"] else None
        if self.open:  # the names of a stand-in's parameters mean little to the student
            by_name = names[frame.f_code.co_argcount :]
            given = [
                (n if n in by_name else "", x)
                for n, x in given
                if n not in by_name or x is not None
            ]
        given += [("", value) for value in values.get(star or "", ())]
        given += values.get(stars or "", {}).items()
        arguments = [
            f"{name}={_written(value)}" if name else _written(value)
            for name, value in given
            if (name, frame.f_code.co_name) != ("seed", "__init__")
        ]
        name = frame.f_code.co_name
        if name == "__init__":
            name = f" = {type(owner).__name__}"
        elif owner is not None:
            self._name(owner, frame)
            name = "" if name == "__call__" else f".{name}"
        return Event(f"{name}({', '.join(arguments)})", owner, nested=bool(self.open))

    def _name(self, owner: Any, frame: FrameType | None) -> None:
        """Name an object after the variable that holds it in the nearest calling frame."""
        while id(owner) not in self.names and frame and (frame := frame.f_back):
            for name, value in frame.f_locals.items():
                if value is owner and name != "self":
                    taken = sum(old.rstrip("0123456789") == name for old in self.names.values())
                    self.names[id(owner)] = f"{name}{taken + 1}" if taken else name
                    break

    def _line(self, event: Event) -> str:
        text = event.text
        if event.owner is not None:
            known = self.names.get(id(event.owner))
            text = known + text if known else text.removeprefix(" = ").removeprefix(".")
        if event.gave:
            text += f" gave {event.gave}"
        return f"  {text}" if event.nested else text


def _written(value: Any) -> str:
    is_whole = isinstance(value, np.ndarray) and value.ndim and value.dtype.kind == "i"
    return f"np.array({show(value, room=400)})" if is_whole else show(value, room=400)


def _is_property(frame: FrameType) -> bool:
    attribute = getattr(type(frame.f_locals.get("self")), frame.f_code.co_name, print)
    return not callable(attribute)
