"""Turns an exception from a student's code into a sentence with their own line numbers."""

import os
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.results import Outcome

OUT_OF_MEMORY = "your code ran out of memory. Does something grow without bound?"
PLAIN_WORDS = {
    SystemExit: "your code called exit(), which ends the whole program",
    EOFError: "your code called input(), but nobody is there to type",
    MemoryError: OUT_OF_MEMORY,
    RecursionError: "RecursionError: your code recursed without end",
}


def summary(error: BaseException) -> str:
    for kind, words in PLAIN_WORDS.items():
        if isinstance(error, kind):
            return words
    try:
        text = str(error)[:300]
    except BaseException:  # its __str__ is the student's code too
        text = ""
    return f"{type(error).__name__}: {text}".removesuffix(": ")


def failure(error: BaseException, module: ModuleType, folder: Path) -> dict[str, Any]:
    """The reply for a case that raised `error`."""
    if isinstance(error, Wrong):
        return {"outcome": Outcome.WRONG, "detail": str(error), "symptom": plain(error.symptom)}
    traceback.clear_frames(error.__traceback__)  # frees the memory, if that is what ran out
    inside = f"{folder}{os.sep}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(inside)]
    places = [(f"{f.filename.removeprefix(inside)}, line {f.lineno}", f) for f in frames[-3:]]
    if isinstance(error, NotImplementedError) and places:
        place, frame = places[-1]
        return {"outcome": Outcome.NOT_STARTED, "detail": f"`{frame.name}` is a stub ({place})"}
    if isinstance(error, AttributeError) and error.obj is module:
        detail = f"your file defines no `{error.name}`. Was it renamed, deleted or skipped?"
        return {"outcome": Outcome.NOT_STARTED, "detail": detail}
    lines = [summary(error)]
    lines += dict.fromkeys(f"  {at}, in {f.name}: {(f.line or '')[:200]}" for at, f in places)
    if not places:
        lines += ["  This came from using your code as the handout describes it: compare your"]
        lines += ["  names, arguments and return values with the stub's."]
    refused = error.name if isinstance(error, ModuleNotFoundError) else None
    return {"outcome": Outcome.CRASHED, "detail": "\n".join(lines), "refused": refused}
