"""Says whether a part would give the same results again, so that `run` need not repeat it."""

import ast
import hashlib
import re
from collections.abc import Iterable
from functools import cache

from rlgrade import course
from rlgrade.submission import Submission, whole_code
from rlgrade.worker.parsing import parse

# Code with one of these may reach any name, so all of the file counts.
INDIRECT = {"globals", "eval", "exec", "modules", "__subclasses__", "__import__", "import_module"}


def fingerprint(lab: str, work: Submission, names: Iterable[str]) -> str:
    """A hash of the kit, and of all the student's code that these names can reach."""
    statements, problems = parse(whole_code(work.main, work.files[work.main]))
    helpers = sorted((name, data) for name, data in work.files.items() if name != work.main)
    wanted = {*names, *re.findall(r"\w+", " ".join(str(data) for _, data in helpers))}
    reached: list[ast.stmt] = []
    while more := [s for s in statements if s not in reached and _is_wanted(s, wanted)]:
        reached += more
        for statement in more:
            wanted.update(re.findall(r"\w+", ast.dump(_without_docstrings(statement))))
    code = [ast.dump(statement) for statement in statements if statement in reached]
    parts = _kit(course.original(lab)), code, list(problems.values()), helpers
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _is_wanted(statement: ast.stmt, wanted: set[str]) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return statement.name in wanted or bool(wanted & INDIRECT)
    if isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test):
        return bool(statement.orelse)
    return not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))


def _without_docstrings(statement: ast.stmt) -> ast.stmt:
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:]
    return statement


@cache
def _kit(lab: str) -> list[bytes]:
    folders = [course.public_folder(lab), course.PACKAGE / "experiments", course.PACKAGE / "worlds"]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    return [hashlib.sha256(path.read_bytes()).digest() for path in paths]
