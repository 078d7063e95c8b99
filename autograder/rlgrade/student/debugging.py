"""Runs a check again in pytest's own process, where a debugger can reach the student's code.

The verdict always comes from the worker, so debugging never changes it.
"""

import bdb
import re
import sys
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType, TracebackType
from typing import Any, cast

import pytest

from rlgrade import course
from rlgrade.checks.driving import drive
from rlgrade.checks.model import Check, Question
from rlgrade.grading import key
from rlgrade.grading.cases import Runner
from rlgrade.results import Outcome
from rlgrade.sandbox.session import Reply, Session
from rlgrade.submission import Submission, whole_code
from rlgrade.worker import inert, loader
from rlgrade.worker.confinement import python_folders

BREAKPOINT = re.compile(r"^[^#\n]*\b(breakpoint|set_trace)\(", re.MULTILINE)
SLOWDOWN = 4  # following every call takes time
LIBRARIES = (str(course.PACKAGE), *map(str, python_folders()))


def has_breakpoint(submission: Submission) -> bool:
    return any(
        BREAKPOINT.search(whole_code(name, data))
        for name, data in submission.files.items()
        if name == submission.main or name.endswith(".py")
    )


def replay(lab: str, path: Path, question: Question, check: Check) -> TracebackType | None:
    """Run the cases up to the first that fails, and return where the student's code was last."""
    session = _InProcess(check, _load(lab, path), path.resolve().parent)
    runner = Runner(cast(Session, session), question.label(check), check, check.seconds)
    runner.run_all(key.load(lab, hidden=False).cases(question, check), explain=False)
    if isinstance(session.error, KeyboardInterrupt | bdb.BdbQuit | pytest.exit.Exception):
        raise session.error
    return session.place()


@cache
def _load(lab: str, path: Path) -> ModuleType:
    # Last, so that the real libraries, where they are installed, can show things while debugging.
    sys.meta_path.append(inert.Finder())
    inert.add_notebook_names()
    return loader.load(path, lab)[0]


class _InProcess:
    """Stands in for a sandbox's session."""

    def __init__(self, check: Check, module: ModuleType, folder: Path) -> None:
        self.driver, self.module, self.folder = check.driver, module, str(folder)
        self.error: BaseException | None = None
        self.returned: FrameType | None = None  # the last call that the driver made

    def run(self, label: str, inputs: Any, seed: int, seconds: float) -> Reply:
        try:
            with loader.within(SLOWDOWN * seconds):
                sys.setprofile(self._follow)
                return Reply(drive(self.driver, self.module, inputs, seed))
        except BaseException as error:
            self.error = error
            return Reply(outcome=Outcome.CRASHED)
        finally:
            sys.setprofile(None)

    def place(self) -> TracebackType | None:
        """A traceback that ends in the student's code, whether it raised or gave a wrong answer."""
        stops = []
        step = self.error and self.error.__traceback__
        while step:
            stops.append((step.tb_frame, step.tb_lasti, step.tb_lineno))
            step = step.tb_next
        stops = [stop for stop in stops if self._is_theirs(stop[0])]
        if not stops and self.returned:
            stops = [(self.returned, self.returned.f_lasti, self.returned.f_lineno)]
        place = None
        for stop in reversed(stops):
            place = TracebackType(place, *stop)
        return place

    def _follow(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and self._is_theirs(frame):
            self.returned = frame

    def _is_theirs(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        # The kit, and often the virtual environment, lie in the student's folder too.
        return file.startswith(self.folder) and not file.startswith(LIBRARIES)
