"""Finds the questions that a student has just worked on, for `check --watch`."""

import ast
import re
from collections.abc import Iterator

from rlgrade.grading.lines import skeleton_of
from rlgrade.submission import Submission, whole_code
from rlgrade.worker.parsing import parse


def edited_questions(lab: str, before: Submission, after: Submission) -> list[str]:
    old, new = _code_by_function(before), _code_by_function(after)
    lines, found = skeleton_of(lab).split("\n"), []
    for name, node in _functions(ast.parse(skeleton_of(lab)).body):
        if old.get(name) != new.get(name):
            found += re.findall(r"TODO \((\w+)\)", "\n".join(lines[node.lineno : node.end_lineno]))
    return list(dict.fromkeys(found))


def _code_by_function(work: Submission) -> dict[str, str]:
    files = [name for name in work.files if name == work.main or name.endswith(".py")]
    statements = [node for name in files for node in parse(whole_code(name, work.files[name]))[0]]
    return {name: ast.dump(node) for name, node in _functions(statements)}


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")
