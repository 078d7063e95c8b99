"""The worker's side: a few runs of one variant, on a fresh copy of the student's module."""

import linecache
import os
import signal
import sys
import threading
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.driving import seed_everything
from rlgrade.experiments.model import parts_of
from rlgrade.results import Outcome
from rlgrade.settings import Course
from rlgrade.worker import inert, loader
from rlgrade.worker.failures import failure
from rlgrade.worker.story import OURS


@dataclass(frozen=True)
class Task:
    lab: str
    file: Path
    part: str
    variant: str
    runs: range
    quick: bool
    course: Course


@dataclass
class Reply:
    runs: list[dict[str, np.ndarray]] = field(default_factory=list)
    seconds: float = 0.0
    notes: list[str] = field(default_factory=list)
    problem: dict[str, Any] | None = None  # its outcome and detail
    uses: set[str] = field(default_factory=set)  # the student's names that the trial asked for
    samples: Counter[str] = field(default_factory=Counter)  # by student's line. Ours count as ""


def start(connection: Any) -> None:
    """Discard all output, and exit as soon as the main process closes the pipe or dies."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            connection.recv()
        os._exit(0)

    threading.Thread(target=wait, name=inert.OUR_THREAD, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    inert.install()  # nobody sees what a worker shows. Other libraries are the student's choice.


def perform(task: Task) -> Reply:
    course.follow(task.course)
    (part,) = parts_of(task.lab, [task.part])
    settings = {
        **part.settings,
        **part.variants[task.variant],
        **(part.quick if task.quick else {}),
    }
    # Every variant gets the same seeds, so that their differences are less a matter of luck.
    seeds = [zlib.crc32(f"{part.id} {run}".encode()) >> 1 for run in task.runs]
    reply = Reply(notes=loader.notes(_skipped(task.lab, task.file)))
    seed_everything(seeds[0] + 1)
    module, source = _load(task.lab, task.file, _skipped(task.lab, task.file).copy())
    _note_uses(module, reply.uses)
    started = time.process_time()
    try:
        for seed in seeds:
            seed_everything(seed)
            with loader.within(part.seconds), _sampling(task.file.parent, reply.samples):
                found = part.trial(module, seed, **settings)
            reply.runs.append({key: _numbers(value) for key, value in found.items()})
    except loader.Overrun:
        detail = f"one run took over {part.seconds:g} seconds. Does a loop never end?"
        reply.problem = {"outcome": Outcome.TIMED_OUT, "detail": detail}
    except BaseException as error:
        reply.problem = failure(error, module, task.file.parent, source.lost)
    reply.seconds = time.process_time() - started
    return reply


def _note_uses(module: ModuleType, uses: set[str]) -> None:
    class Watched(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            uses.add(name)
            return super().__getattribute__(name)

    module.__class__ = Watched


@contextmanager
def _sampling(folder: Path, samples: Counter[str]) -> Iterator[None]:
    """Fifty times a second, note the student's innermost line. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def sample(number: int, frame: FrameType | None) -> None:
        inside, line = f"{folder}{os.sep}", ""
        while frame and not frame.f_code.co_filename.startswith((*OURS, inside)):
            frame = frame.f_back
        if frame and (file := frame.f_code.co_filename).startswith(inside):
            code = linecache.getline(file, frame.f_lineno or 0).strip()
            line = f"{file.removeprefix(inside)}, line {frame.f_lineno}: {code}"
        samples[line] += 1

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.02, 0.02)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _numbers(value: Any) -> np.ndarray:
    array = np.asarray(value)
    return array if array.dtype.kind in "biuf" else array.astype(float)


@cache
def _skipped(lab: str, file: Path) -> dict[str, str]:
    """The top-level statements that the loader skips. Found once, since that may take seconds."""
    seed_everything(0)
    return _load(lab, file, {})[1].skipped


def _load(lab: str, file: Path, skipped: dict[str, str]) -> tuple[ModuleType, loader.Loader]:
    """Load helpers anew too: no global state may pass from one task to the next in a worker."""
    # `python -m` puts the current folder on the path, where helpers would escape the loader.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd().resolve()]
    loaders = {
        name: getattr(module, "__loader__", None) for name, module in sys.modules.copy().items()
    }
    for name in loaders:
        if isinstance(loaders.get(name.partition(".")[0]), loader.Loader):
            del sys.modules[name]
    source = loader.Loader(file.parent, skipped)
    return source.load(file.name, lab), source
