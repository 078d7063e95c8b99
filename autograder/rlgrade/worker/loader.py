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
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from rlgrade.checks.driving import replaced
from rlgrade.submission import code_of
from rlgrade.worker.failures import summary
from rlgrade.worker.parsing import parse

# Processor seconds for one top-level statement. After PATIENCE seconds of them, each gets HURRIED.
STATEMENT_SECONDS, IMPORT_SECONDS, PATIENCE, HURRIED = 2.0, 15.0, 6.0, 0.1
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
    """Also imports the student's helper modules. It comes last, so they shadow no library."""

    def __init__(
        self,
        folder: Path,
        skipped: dict[str, str] | None = None,
        tell: Callable[..., None] = lambda **message: None,
    ) -> None:
        self.folder = folder
        self.skipped = skipped or {}  # place: why
        self.tell = tell  # hears of each step, in case the process does not survive it
        self.spent = 0.0
        self.running: list[dict[str, object]] = []

    def load(self, file: str, name: str) -> ModuleType:
        os.environ.setdefault("MPLBACKEND", "Agg")  # so that `plt.show()` returns
        sys.meta_path[:] = [*(f for f in sys.meta_path if not isinstance(f, Loader)), self]
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.folder / file)
        with replaced(sys, "stdin", io.StringIO()):
            self.exec_module(module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        finder = importlib.machinery.FileFinder(str(self.folder), (lambda *_: self, [".py"]))  # type: ignore[arg-type]
        return None if path else finder.find_spec(name)

    def exec_module(self, module: ModuleType) -> None:
        path = Path(module.__file__ or "")
        vars(module).setdefault("__builtins__", builtins)
        for label, text in code_of(path.relative_to(self.folder).as_posix(), path.read_bytes()):
            filename = str(self.folder / label)
            linecache.cache[filename] = (len(text), None, text.split("\n"), filename)
            statements, problems = parse(text)
            for line, why in sorted(problems.items()):
                self.skip(f"{label}, line {line}", why)
            for place, statement in _steps(label, statements):
                if place not in self.skipped or statement.lineno in problems:
                    self.run(statement, place, filename, module)
            # A helper that a function imports is loaded now, once, and not in every question.
            for place, statement in _steps(label, self.inner_imports(statements)):
                if place not in self.skipped:
                    self.run(statement, place, filename, ModuleType("unused"))

    def inner_imports(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        found: list[ast.stmt] = []
        for top in statements:
            for node in ast.walk(top) if isinstance(top, ast.FunctionDef | ast.ClassDef) else ():
                if isinstance(node, ast.Import | ast.ImportFrom):
                    name = getattr(node, "module", None) or node.names[0].name
                    found += [node] * (self.folder / f"{name}.py").is_file()
        return found

    def run(self, statement: ast.stmt, place: str, filename: str, module: ModuleType) -> None:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        seconds = STATEMENT_SECONDS if self.spent < PATIENCE else HURRIED
        if is_import or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            seconds = IMPORT_SECONDS if is_import else STATEMENT_SECONDS
        self.running.append({"running": place, "seconds": seconds})
        self.tell(**self.running[-1])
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
            self.skip(place, summary(error))
        self.spent += 0 if is_import else time.process_time() - started
        self.running.pop()
        if self.running:
            self.tell(**self.running[-1])

    def skip(self, place: str, why: str) -> None:
        self.skipped[place] = why
        self.tell(skipped=place, why=why)


def _steps(label: str, statements: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """Each statement with a name of its own, and `import a, b` as two, since one may fail."""
    parts: list[ast.stmt] = []
    for node in statements:
        split = [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else []
        parts += [ast.copy_location(part, node) for part in split] or [node]
    previous, count = 0, 0
    for part in parts:
        previous, count = part.lineno, count + 1 if part.lineno == previous else 1
        yield f"{label}, line {part.lineno}" + f" (part {count})" * (count > 1), part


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

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
