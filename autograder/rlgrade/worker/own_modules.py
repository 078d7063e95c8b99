"""Decides between a student's module and a library of the same name, such as `trace`."""

import ast
import importlib.util
import re
import sys
from pathlib import Path

from rlgrade.errors import Ungradable
from rlgrade.submission import defined, whole_code
from rlgrade.worker.libraries import GIVEN
from rlgrade.worker.parsing import parse


def clashing_modules(folder: Path, main: str) -> dict[str, bool]:
    """The modules in `folder` that have a library's name, and whether to use each.

    The student's module is used, as in plain Python, unless the code takes nothing from that
    name, or takes something that the library has and the student's file does not define.
    """
    files = {path.name: path / "__init__.py" for path in folder.iterdir() if path.is_dir()}
    files |= {path.stem: path for path in folder.glob("*.py") if path.name != main}
    shared = [name for name in files if name.isidentifier() and _is_library(name)]
    if not shared:
        return {}
    code = {name: _code(path) for name, path in files.items()} | {main: _code(folder / main)}
    is_used = {}
    for name in shared:
        is_used[name] = False
        if code[name] and name not in GIVEN:
            own = defined(code[name])
            users = [text for other, text in code.items() if other != name and name in text]
            if taken := {word for text in users for word in _taken(name, text, own)}:
                is_used[name] = not _library_has_any(name, taken - own)
    return is_used


def _is_library(name: str) -> bool:
    return name in sys.modules or importlib.util.find_spec(name) is not None


def _library_has_any(name: str, words: set[str]) -> bool:
    try:
        return any(hasattr(importlib.import_module(name), word) for word in words)
    except ImportError:
        return False


def _code(path: Path) -> str:
    try:
        return whole_code(path.name, path.read_bytes())
    except (OSError, Ungradable):
        return ""


def _taken(module: str, text: str, own: set[str]) -> set[str]:
    """The names that this code takes from the module."""
    taken: set[str] = set()
    for node in (node for statement in parse(text)[0] for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name == module:
                    taken.update(re.findall(rf"(?<![\w.]){alias.asname or module}\.(\w+)", text))
                elif alias.name.startswith(f"{module}."):
                    taken.add(alias.name.split(".")[1])
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith(f"{module}."):
            taken.add(str(node.module).split(".")[1])
        elif isinstance(node, ast.ImportFrom) and node.module == module:
            taken.update(alias.name for alias in node.names)
    if "*" in taken:
        taken = (taken - {"*"}) | (own & set(re.findall(r"\w+", text)) - defined(text))
    return taken
