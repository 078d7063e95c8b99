"""Which questions an edit of the reference can affect: those that call a function it changes."""

import ast
import sys
from functools import cache
from types import FrameType

from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.checks.driving import drive
from rlgrade.grading import key
from rlgrade.worker.loader import load


def affected_questions(lab: str, source: str) -> set[str]:
    before, after = _bodies(reference(lab)), _bodies(source)
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    if "" in changed:
        return set(calls(lab))
    return {question for question, called in calls(lab).items() if called & changed}


@cache
def calls(lab: str) -> dict[str, set[str]]:
    """The functions and methods of the reference that each question's first cases call."""
    path = course.secret_folder(lab) / f"{lab}.py"
    module, _ = load(path)
    owner = {
        line: name
        for name, node in _functions(ast.parse(reference(lab)))
        for line in range(node.lineno - len(node.decorator_list), (node.end_lineno or 0) + 1)
    }
    found = {}
    for question in key.load_lab(lab).questions:
        codes = set()

        def note(frame: FrameType, event: str, value: object) -> None:
            codes.add(frame.f_code)  # noqa: B023

        tracer = sys.gettrace()
        sys.settrace(note)
        try:
            for check in question.checks:
                for case in key.load(lab, hidden=False).cases(question, check)[:4]:
                    drive(check.driver, module, case.packed, 0)
        finally:
            sys.settrace(tracer)
        lines = {code.co_firstlineno for code in codes if code.co_filename == str(path)}
        found[question.id] = {owner[line] for line in lines & owner.keys()}
    return found


def _functions(
    tree: ast.Module | ast.ClassDef, prefix: str = ""
) -> list[tuple[str, ast.FunctionDef]]:
    found = []
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            found.append((prefix + node.name, node))
        elif isinstance(node, ast.ClassDef):
            found += _functions(node, f"{prefix}{node.name}.")
    return found


@cache
def _bodies(source: str) -> dict[str, str]:
    """Each function's body, and under "" all the rest."""
    tree, bodies = ast.parse(source), {}
    for name, node in _functions(tree):
        bodies[name], node.body = "\n".join(map(ast.dump, node.body)), []
    return bodies | {"": ast.dump(tree)}
