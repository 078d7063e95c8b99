"""Turns an exception from a student's code into a sentence with their own line numbers."""

import os
import re
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.results import Outcome
from rlgrade.worker import libraries

STUB = re.compile(r"\braise\s+NotImplementedError\s*(\(\s*\))?\s*(#.*)?$")  # as in a skeleton
BECAUSE = " is missing, because "
OUT_OF_MEMORY = "your code ran out of memory. Does something grow without bound?"
PLAIN_WORDS = {
    SystemExit: "your code called exit(), which ends the whole program",
    EOFError: "your code called input(), but nobody is there to type",
    MemoryError: OUT_OF_MEMORY,
    RecursionError: "RecursionError: your code recursed without end",
}


def summary(error: BaseException, lost: Mapping[str, str]) -> str:
    """`lost` says, for each name that a skipped statement would have made, what happened."""
    if (name := _missing_name(error)) in lost:
        return f"`{name}`{BECAUSE}{lost[name]}"
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return libraries.refusal(error.name)
    for kind, words in PLAIN_WORDS.items():
        if isinstance(error, kind):
            return words
    try:
        text = str(error)[:300]
    except BaseException:  # its __str__ is the student's code too
        text = ""
    return f"{type(error).__name__}: {text}".removesuffix(": ")


def _missing_name(error: BaseException) -> str:
    if isinstance(error, NameError):
        return str(error.name)
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return str(error.name)
    if isinstance(error, ImportError):
        found = re.match(r"cannot import name '(\w+)'", str(error.msg))
        return found[1] if found else ""
    return ""


def failure(
    error: BaseException, module: ModuleType, folder: Path, lost: Mapping[str, str]
) -> dict[str, Any]:
    """The reply for a case that raised `error`."""
    if isinstance(error, Wrong):
        return {"outcome": Outcome.WRONG, "detail": str(error), "symptom": plain(error.symptom)}
    traceback.clear_frames(error.__traceback__)  # frees the memory, if that is what ran out
    inside = f"{folder}{os.sep}"
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if frame.filename.startswith(inside)]
    places = [(f"{f.filename.removeprefix(inside)}, line {f.lineno}", f) for f in frames[-3:]]
    raised_here = bool(frames) and frames[-1] is stack[-1]
    if isinstance(error, NotImplementedError) and raised_here and STUB.search(stack[-1].line or ""):
        place, frame = places[-1]
        return {"outcome": Outcome.NOT_STARTED, "detail": f"`{frame.name}` is a stub ({place})"}
    if isinstance(error, AttributeError) and error.obj is module:
        if error.name in lost:
            return {"outcome": Outcome.CRASHED, "detail": summary(error, lost)}
        detail = f"your file defines no `{error.name}`. Was it renamed or deleted?"
        return {"outcome": Outcome.NOT_STARTED, "detail": detail}
    lines = [summary(error, lost)]
    lines += dict.fromkeys(f"  {at}, in {f.name}: {(f.line or '')[:200]}" for at, f in places)
    if not places:
        lines += ["  This came from using your code as the handout describes it: compare your"]
        lines += ["  names, arguments and return values with the stub's."]
    return {"outcome": Outcome.CRASHED, "detail": "\n".join(lines)}
