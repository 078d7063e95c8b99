"""Runs real commands, and prints what they cost in yardsticks."""

import os
import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

BIN = Path(sys.executable).parent


class Cost(NamedTuple):
    wall: float
    processor: float  # of the command and all its descendants
    memory: float  # their peak together in MB, with shared pages counted once; if asked for


def cost(
    *command: object, cores: int = 2, repeat: int = 1, memory: bool = False, **options: Any
) -> Cost:
    """The median cost of a command that must end with `status`, or else with 0."""
    costs = [_once([str(part) for part in command], cores, memory, options) for _ in range(repeat)]
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _once(command: list[str], cores: int, memory: bool, options: dict[str, Any]) -> Cost:
    status = options.get("status", 0)
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    before, started, peak = _children(), time.perf_counter(), 0
    with psutil.Popen(
        [BIN / command[0], *command[1:]],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        cwd=options.get("cwd"),
    ) as process:
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            time.sleep(0.2)
    if process.returncode != status:
        raise RuntimeError(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - started, _children() - before, peak / 1e6)


def _children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@dataclass
class Bench:
    yardstick: float  # in seconds
    folder: Path  # scratch

    def time(self, what: str, seconds: float, target: float | None = None) -> None:
        share = seconds / self.yardstick
        goal = ""
        if target is not None:
            goal = f"target {target:g}  MISSED" if share > target else f"target {target:g}"
        self.say(what, f"{share:8.3f} yardsticks {seconds:8.2f} s   {goal}")

    def say(self, what: str, figure: str) -> None:
        print(f"  {what:<58}{figure}".rstrip(), flush=True)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path
