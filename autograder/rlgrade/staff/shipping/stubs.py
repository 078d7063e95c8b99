"""Takes dropped questions out of a lab's code. Their solutions are never handed out."""

import ast
import re
from collections.abc import Collection

from rlgrade.authoring.skeleton import BLOCK

NOT_GRADED = "# This is not graded. Write it only if you want your other code to use it."
Definition = ast.FunctionDef | ast.ClassDef


def without(reference: str, dropped: Collection[str]) -> str:
    """The marked reference, with no solution block of these questions.

    A function or class is removed with its blocks. If the code that is left refers to it, it stays
    as a stub that is not graded, so that the file still loads.
    """

    def emptied(block: re.Match[str]) -> str:
        if block["question"] not in dropped:
            return block[0]
        return f"{block['indent']}{NOT_GRADED}\n{block['indent']}raise NotImplementedError\n"

    source = BLOCK.sub(emptied, reference)
    while unused := _unused(source):
        lines = source.splitlines(keepends=True)
        above, below = lines[: _first_line(unused) - 1], lines[unused.end_lineno :]
        source = "".join(above).rstrip("\n") + "\n" + "".join(below)
    return source


def _unused(source: str) -> Definition | None:
    tree, lines = ast.parse(source), source.splitlines()
    for node in ast.walk(tree):
        if not isinstance(node, Definition) or node.name.startswith("__"):
            continue
        code = "\n".join(lines[node.lineno - 1 : node.end_lineno])
        if NOT_GRADED in code and "BEGIN SOLUTION" not in code and not _is_used(node, tree):
            return node
    return None


def _is_used(definition: Definition, tree: ast.Module) -> bool:
    inside = set(ast.walk(definition))
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.body == [definition]:
            return True  # a class cannot be empty
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if name == definition.name and node not in inside:
            return True
    return False


def _first_line(node: Definition) -> int:
    return min(part.lineno for part in [node, *node.decorator_list])
