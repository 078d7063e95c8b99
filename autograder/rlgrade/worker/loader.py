"""Loads a student's file one top-level statement at a time, and skips any that misbehaves."""

import __future__

import ast
import builtins
import ctypes
import importlib.abc
import importlib.machinery
import io
import linecache
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from rlgrade.checks.driving import replaced
from rlgrade.submission import code_of
from rlgrade.worker import newer_library
from rlgrade.worker.failures import BECAUSE, summary
from rlgrade.worker.inert import OUR_THREAD
from rlgrade.worker.own_modules import clashing_modules
from rlgrade.worker.parsing import parse
from rlgrade.worker.statements import excuse_unused_imports, names_made, steps

# Processor seconds for one top-level statement.
STATEMENT_SECONDS, IMPORT_SECONDS = 2.0, 15.0
TOTAL_SECONDS, LATE_SECONDS = 6.0, 0.1  # after this much in all, each gets only so much
TOO_LONG = 'it ran for too long. Put experiments under `if __name__ == "__main__":`'
# An annotation may name a package that is missing here, so none is evaluated.
FLAGS = __future__.annotations.compiler_flag


class Overrun(BaseException):
    """Raised inside a top-level statement that has used up its time."""


def load(path: Path, name: str | None = None) -> tuple[ModuleType, list[str]]:
    """Load a script or notebook in this process. Returns it with notes on what was skipped."""
    loader = Loader(path.resolve().parent)
    module = loader.load(path.name, name or path.stem)
    return module, notes(loader.skipped)


def notes(skipped: dict[str, str]) -> list[str]:
    return [f"Skipped {place}: {why}" for place, why in skipped.items()]


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Also imports the student's own modules, in the same way."""

    def __init__(
        self,
        folder: Path,
        skipped: dict[str, str] | None = None,
        report: Callable[..., None] = lambda **message: None,
        spent: float = 0.0,
    ) -> None:
        self.folder = folder
        self.skipped = skipped or {}  # place: why
        self.report = report  # reports each step to the grader, in case the process dies in it
        self.spent = spent  # seconds on top-level statements, those of earlier attempts included
        self.running: list[dict[str, object]] = []
        self.lost: dict[str, str] = {}  # by name: which skipped statement would have made it
        self.overridden: set[str] = set()  # the student's modules that a library overrides
        self.found: set[str] = set()
        self.python_path = list(sys.path)

    def load(self, file: str, name: str) -> ModuleType:
        os.environ.setdefault("MPLBACKEND", "Agg")  # so that `plt.show()` returns
        sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, Loader)]
        for clashing, is_used in clashing_modules(self.folder, file).items():
            if is_used:
                sys.modules.pop(clashing, None)
            else:
                self.overridden.add(clashing)
        sys.meta_path.insert(0, self)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.folder / file)
        with replaced(sys, "stdin", io.StringIO()):
            self.exec_module(module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name in self.overridden or (
            path is not None and name.partition(".")[0] not in self.found
        ):
            return None
        added = [entry for entry in sys.path if entry not in self.python_path]
        for entry in path or [str(self.folder), *added]:
            if (folder := Path(entry).resolve()).is_relative_to(self.folder.resolve()):
                folder = self.folder / folder.relative_to(self.folder.resolve())
                finder = importlib.machinery.FileFinder(str(folder), (lambda *_: self, [".py"]))  # type: ignore[arg-type]
                if spec := finder.find_spec(name):
                    self.found.add(name)
                    return spec
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = Path(module.__file__ or "")
        vars(module).setdefault("__builtins__", builtins)
        for label, text in code_of(path.relative_to(self.folder).as_posix(), path.read_bytes()):
            filename = str(self.folder / label)
            linecache.cache[filename] = (len(text), None, text.split("\n"), filename)
            newer_library.provide(set(re.findall(r"\w+", text)))
            statements, problems = parse(text)
            for line, why in sorted(problems.items()):
                self.skip(f"{label}, line {line}", why)
                if header := re.match(r"\s*class\s+(\w+)", text.split("\n")[line - 1]):
                    self.lose([header[1]], f"{label}, line {line}")
            for place, statement in steps(label, statements):
                if place not in self.skipped or statement.lineno in problems:
                    excuse_unused_imports(statement)
                    self.run(statement, place, filename, module)
                if place in self.skipped:
                    self.lose(names_made(statement), place)
            # A helper that a function imports is loaded now, once, and not in every question.
            for place, statement in steps(label, self.inner_imports(statements)):
                if place not in self.skipped:
                    self.run(statement, place, filename, ModuleType("unused"))

    def inner_imports(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        found: list[ast.stmt] = []
        for top in statements:
            for node in ast.walk(top) if isinstance(top, ast.FunctionDef | ast.ClassDef) else ():
                if isinstance(node, ast.Import | ast.ImportFrom):
                    name = getattr(node, "module", None) or node.names[0].name
                    if (self.folder / f"{name}.py").is_file():
                        found.append(node)
        return found

    def run(self, statement: ast.stmt, place: str, filename: str, module: ModuleType) -> None:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        seconds = STATEMENT_SECONDS if self.spent < TOTAL_SECONDS else LATE_SECONDS
        if is_import or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            seconds = IMPORT_SECONDS if is_import else STATEMENT_SECONDS
        self.running.append({"running": place, "seconds": seconds})
        self.report(**self.running[-1])
        started = time.process_time()
        try:
            code = compile(ast.Module([statement], []), filename, "exec", FLAGS)
            if isinstance(statement, ast.FunctionDef):
                exec(code, vars(module))  # runs nothing, and there are many
            else:
                with within(seconds):
                    exec(code, vars(module))
        except Overrun:
            self.skip(place, TOO_LONG)
        except BaseException as error:
            self.skip(place, summary(error, self.lost))
        self.spent += 0 if is_import else time.process_time() - started
        self.running.pop()
        if self.running:
            self.report(**self.running[-1])

    def skip(self, place: str, why: str) -> None:
        self.skipped[place] = why
        self.report(skipped=place, why=why)

    def lose(self, names: list[str], place: str) -> None:
        """Remember the first cause, where one skipped statement leads to another."""
        why = self.skipped[place]
        cause = why.partition(BECAUSE)[2] or f"{place} was skipped: {why}"
        self.lost |= dict.fromkeys(names, cause)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Raise Overrun in this thread after that much processor time. Needs no Unix signal."""
    deadline = time.process_time() + seconds
    thread = ctypes.c_ulong(threading.get_ident())
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            if time.process_time() > deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overrun))
                return

    watcher = threading.Thread(target=watch, name=OUR_THREAD, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
