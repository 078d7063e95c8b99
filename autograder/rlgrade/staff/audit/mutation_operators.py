"""Mutations that students really make, and that mutmut has no operator for."""

from collections.abc import Iterator, Sequence
from typing import Any

import libcst as cst

OPERATORS: dict[type, type] = {
    cst.Multiply: cst.Add,
    cst.MultiplyAssign: cst.AddAssign,
    cst.Divide: cst.FloorDivide,
    cst.DivideAssign: cst.FloorDivideAssign,
    cst.FloorDivide: cst.Modulo,
    cst.Modulo: cst.FloorDivide,
    cst.MatrixMultiply: cst.Multiply,
    cst.LessThan: cst.GreaterThan,
    cst.LessThanEqual: cst.GreaterThanEqual,
    cst.GreaterThan: cst.LessThan,
    cst.GreaterThanEqual: cst.LessThanEqual,
}
OPPOSITES = {"max": "min", "min": "max", "argmax": "argmin", "sum": "mean", "mean": "sum"}
DROPPABLE = (cst.Assign, cst.AugAssign, cst.Break, cst.Continue, cst.Raise, cst.Del)


def extra_mutations(node: Any) -> Iterator[cst.CSTNode]:
    """A statement or operand dropped, two items swapped, or a thing turned into its opposite."""
    if isinstance(node, DROPPABLE):
        yield cst.Pass()
    if other := OPERATORS.get(type(getattr(node, "operator", None))):
        yield node.with_changes(operator=other())
    match node:
        case cst.Expr(value=cst.Call()):
            yield cst.Pass()
        case cst.BinaryOperation() | cst.BooleanOperation():
            yield from (_in_place_of(node, node.left), _in_place_of(node, node.right))
        case cst.UnaryOperation():
            yield _in_place_of(node, node.expression)
        case cst.Integer() | cst.Float():
            yield cst.parse_expression(f"({node.evaluated_value - 1})")
        case cst.Call(func=cst.Name("abs" | "reversed"), args=[argument]):
            yield argument.value
        case cst.Call(func=cst.Attribute(value, cst.Name("copy")), args=[]):
            yield value
        case cst.Call():
            yield from (node.with_changes(args=swapped) for swapped in _swaps(node.args))
        case cst.Tuple():
            yield from (node.with_changes(elements=swapped) for swapped in _swaps(node.elements))
        case cst.Subscript():
            yield from (node.with_changes(slice=swapped) for swapped in _swaps(node.slice))
        case cst.Name(name) if name in OPPOSITES:
            yield node.with_changes(value=OPPOSITES[name])


def _in_place_of(node: cst.BaseExpression, operand: cst.BaseExpression) -> cst.CSTNode:
    """The operand takes over the brackets, which may be what lets it span lines."""
    return operand.with_changes(lpar=[*node.lpar, *operand.lpar], rpar=[*operand.rpar, *node.rpar])


def _swaps(items: Sequence[Any]) -> Iterator[list[Any]]:
    """Each way to swap two neighbours. Keyword arguments stay, since their order is free."""
    items = [item.with_changes(comma=cst.MaybeSentinel.DEFAULT) for item in items]
    for i in range(len(items) - 1):
        if not getattr(items[i + 1], "keyword", None):
            yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]
