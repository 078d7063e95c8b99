"""Spreads the runs over worker processes, and hands back each part as it is finished."""

import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import worker
from rlgrade.experiments.model import Part, Results
from rlgrade.experiments.worker import Reply, Task
from rlgrade.machine import cores
from rlgrade.results import Outcome
from rlgrade.submission import Submission

QUICK_RUNS = 2
SLOW_SECONDS, SLOW_SHARE = 10.0, 0.25
# Each worker uses one thread. A fixed hash seed gives sets the same order in every worker.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
DIED = {
    "outcome": Outcome.CRASHED,
    "detail": "your code ended its process. Did it run out of memory, or call os._exit()?",
}


@dataclass
class Finished:
    part: Part
    runs: int
    results: Results = field(default_factory=dict)
    problems: dict[str, dict[str, Any]] = field(default_factory=dict)  # by variant
    seconds: dict[str, float] = field(default_factory=dict)  # per run, by variant
    notes: list[str] = field(default_factory=list)  # on what the loader skipped
    uses: set[str] = field(default_factory=set)
    samples: Counter[str] = field(default_factory=Counter)

    @property
    def expected_seconds(self) -> float:
        """For the whole part, at the pace of these runs."""
        return sum(self.seconds.values()) * self.part.runs

    def slow_line(self) -> tuple[str, float] | None:
        """The student's line that takes much of a slow part's time, with its share."""
        lines = [(line, count) for line, count in self.samples.most_common(2) if line]
        if not lines or self.expected_seconds < SLOW_SECONDS:
            return None
        line, count = lines[0]
        share = count / self.samples.total()
        return (line, share) if share >= SLOW_SHARE else None


def run_parts(
    lab: str,
    work: Submission,
    parts: Sequence[Part],
    *,
    runs: int | None = None,
    jobs: int | None = None,
    quick: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
    first_look: Callable[[Finished], None] | None = None,
) -> Generator[Finished, None, None]:
    """Later parts go on running while the caller deals with one that is finished.

    `first_look` gets the first part's earliest runs, as soon as each of its rows has some.
    """
    counts = {part.id: runs or (QUICK_RUNS if quick else part.runs) for part in parts}
    done, total = 0, sum(counts[part.id] * len(part.variants) for part in parts)
    progress(done, total)
    with TemporaryDirectory() as folder, closing(_Pool(jobs or cores())) as pool:
        work.write(Path(folder))  # a copy, so that the student may go on editing meanwhile
        file = Path(folder, work.main).resolve()
        futures: dict[tuple[str, str], list[Future[Reply]]] = {}
        for part in parts:
            for batch in _batches(part, counts[part.id]):
                for variant in part.variants:
                    task = Task(lab, file, part.id, variant, batch, quick, course.settings())
                    futures.setdefault((part.id, variant), []).append(pool.submit(task))
        if first_look and parts and len(batches := _batches(parts[0], counts[parts[0].id])) > 1:
            early = Finished(parts[0], len(batches[0]))
            for variant in parts[0].variants:
                _gather(early, variant, [futures[parts[0].id, variant][0].result()])
            first_look(early)
        for part in parts:
            finished = Finished(part, counts[part.id])
            for variant in part.variants:
                replies: list[Reply] = []
                for future in futures.pop((part.id, variant)):
                    if replies and replies[-1].problem:
                        future.cancel()
                        continue
                    replies.append(future.result())
                    progress(done + sum(len(reply.runs) for reply in replies), total)
                _gather(finished, variant, replies)
                done += finished.runs
            yield finished


def _batches(part: Part, runs: int) -> list[range]:
    """Short runs share one load of the file. How they are grouped never depends on --jobs."""
    size = max(1, part.runs // 5)
    return [range(first, min(first + size, runs)) for first in range(0, runs, size)]


def _gather(finished: Finished, variant: str, replies: list[Reply]) -> None:
    finished.notes = replies[0].notes or finished.notes
    for reply in replies:
        finished.uses |= reply.uses
        finished.samples += reply.samples
    if problem := replies[-1].problem:
        finished.problems[variant] = {key: problem[key] for key in ("outcome", "detail")}
        return
    runs = [run for reply in replies for run in reply.runs]
    finished.seconds[variant] = sum(reply.seconds for reply in replies) / len(runs)
    finished.results[variant] = {}
    for key in runs[0]:
        values = [run[key] for run in runs]
        same_shape = len({value.shape for value in values}) == 1
        finished.results[variant][key] = np.stack(values) if same_shape else values


class _Pool:
    """Each worker is a pool of one, so a task that kills its process harms no other task."""

    def __init__(self, jobs: int) -> None:
        os.environ.update(ENVIRONMENT)
        self.context = multiprocessing.get_context("spawn")
        # The workers exit when our end of this pipe is closed.
        self.workers_end, self.our_end = self.context.Pipe(duplex=False)
        self.threads = ThreadPoolExecutor(jobs)
        self.idle: list[ProcessPoolExecutor] = []

    def submit(self, task: Task) -> Future[Reply]:
        return self.threads.submit(self._perform, task)

    def _perform(self, task: Task) -> Reply:
        try:
            process = self.idle.pop()
        except IndexError:
            process = ProcessPoolExecutor(1, self.context, worker.start, (self.workers_end,))
        try:
            reply = process.submit(worker.perform, task).result()
        except BrokenProcessPool:
            process.shutdown()
            return Reply(problem=DIED)
        self.idle.append(process)
        return reply

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self.our_end.close()
        self.threads.shutdown()
        for process in self.idle:
            process.shutdown()
        self.workers_end.close()
