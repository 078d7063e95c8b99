"""Makes mechanical mutants of a reference's solution blocks: one small change each."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from rlgrade.authoring.skeleton import BLOCK

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPPOSITES = {"max": "min", "min": "max", "argmax": "argmin", "sum": "mean", "mean": "sum"}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Raise, ast.Delete)


class Mutant(NamedTuple):
    name: str  # says what changed, and stays the same when other lines do
    question: str
    source: str


def mutants(source: str) -> list[Mutant]:
    questions: dict[int, str] = {}  # by line
    for block in BLOCK.finditer(source):
        first = source.count("\n", 0, block.start("code")) + 1
        questions |= dict.fromkeys(
            range(first, first + block["code"].count("\n")), block["question"]
        )
    found, seen = {}, Counter[str]()
    for statement, node in _nodes(ast.parse(source), None):
        if question := questions.get(node.lineno):
            for change in _changes(node):
                mutated = _spliced(source, node, change)
                name = f"{question}: {_first_line(node)} -> {_first_line(change)}"
                name += f", in {_first_line(statement)}" * (node is not statement)
                seen[name] += 1
                name += f" ({seen[name]})" * (seen[name] > 1)
                found[mutated] = Mutant(name, question, mutated)
    return list(found.values())


def _nodes(node: ast.AST, statement: ast.stmt | None) -> Iterator[tuple[Any, Any]]:
    """Each statement and expression, with its statement. Types and messages are left alone."""
    statement = node if isinstance(node, ast.stmt) else statement
    if isinstance(node, ast.stmt | ast.expr):
        yield statement, node
    if not isinstance(node, ast.JoinedStr | ast.arg):
        for child in ast.iter_child_nodes(node):
            if child not in (getattr(node, "annotation", None), getattr(node, "returns", None)):
                yield from _nodes(child, statement)


def _changes(node: Any) -> Iterator[ast.AST]:
    def changed(**fields: Any) -> ast.AST:
        twin = copy.copy(node)
        vars(twin).update(fields)
        return twin

    if isinstance(node, DROPPABLE) and not (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        yield ast.Pass()
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=other()) for other in OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value, lineno=0)
            else:
                yield from node.values if isinstance(node, ast.BoolOp) else (node.left, node.right)
        case ast.Compare(ops=[op, *rest]):
            yield from (changed(ops=[other(), *rest]) for other in OPERATORS[type(op)])
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Call(func=ast.Name("abs" | "reversed"), args=[argument]):
            yield argument
        case ast.Call(func=ast.Attribute(value, "copy"), args=[]):
            yield value
        case ast.Call(args=arguments):
            yield from (changed(args=swapped) for swapped in _swaps(arguments))
        case ast.Tuple(elts=items):
            yield from (changed(elts=swapped) for swapped in _swaps(items))
        case ast.Name(id=name) if name in OPPOSITES:
            yield changed(id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield changed(attr=OPPOSITES[name])


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i in range(len(items) - 1):
        if ast.dump(items[i]) != ast.dump(items[i + 1]):
            yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]


def _spliced(source: str, node: Any, change: ast.AST) -> str:
    text = ast.unparse(change)
    if isinstance(change, ast.Tuple) and any(isinstance(e, ast.Slice) for e in change.elts):
        text = text[1:-1]
    elif isinstance(change, ast.expr):
        text = f"({text})"
    lines = source.encode().split(b"\n")  # columns count bytes
    start, end = lines[node.lineno - 1], lines[node.end_lineno - 1]
    middle = start[: node.col_offset] + text.encode() + end[node.end_col_offset :]
    return b"\n".join([*lines[: node.lineno - 1], middle, *lines[node.end_lineno :]]).decode()


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]
