"""Makes mechanical mutants of a reference's solution blocks: one small change each.

mutmut's runner drives pytest over a package, so only its operators are used here.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import libcst as cst
from libcst.metadata import CodeRange, PositionProvider, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

from rlgrade.authoring.skeleton import BLOCK
from rlgrade.staff.audit.mutation_operators import extra_mutations

STATEMENTS = (cst.BaseSmallStatement, cst.BaseCompoundStatement)
# Types and the wording of errors are never graded.
UNGRADED = (cst.Annotation, cst.FormattedString, cst.Raise)


class Mutant(NamedTuple):
    name: str  # says what changed, and stays the same when other lines do
    question: str
    source: str


def mutants(source: str) -> list[Mutant]:
    wrapper = cst.MetadataWrapper(cst.parse_module(source))
    starts = wrapper.resolve(PositionProvider)
    spans = wrapper.resolve(WhitespaceInclusivePositionProvider)
    lines, questions = source.split("\n"), _questions_by_line(source)
    found, names = dict[str, Mutant](), Counter[str]()
    for statement, node in _nodes(wrapper.module, wrapper.module):
        if question := questions.get(starts[node].start.line):
            for change in _changes(node):
                mutated = _spliced(lines, spans[node], _code(change))
                if mutated != source and mutated not in found:
                    name = f"{question}: {_on_one_line(node)} -> {_on_one_line(change)}"
                    if node is not statement:
                        line = lines[starts[statement].start.line - 1]
                        name += f", in {line.partition('  #')[0].strip()}"
                    names[name] += 1
                    if names[name] > 1:
                        name += f" ({names[name]})"
                    found[mutated] = Mutant(name, question, mutated)
    return list(found.values())


def _questions_by_line(source: str) -> dict[int, str]:
    return {
        source.count("\n", 0, block.start("code")) + 1 + offset: block["question"]
        for block in BLOCK.finditer(source)
        for offset in range(block["code"].count("\n"))
    }


def _nodes(node: cst.CSTNode, statement: cst.CSTNode) -> Iterator[tuple[Any, Any]]:
    """Each node, with the statement that it is part of."""
    statement = node if isinstance(node, STATEMENTS) else statement
    yield statement, node
    if not isinstance(node, UNGRADED):
        for child in node.children:
            yield from _nodes(child, statement)


def _changes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not isinstance(node, cst.BaseCompoundStatement):  # it would lose its indentation
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                yield from operator(node)
        yield from extra_mutations(node)


def _code(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)


def _on_one_line(node: cst.CSTNode) -> str:
    return " ".join(_code(node).split())


def _spliced(lines: Sequence[str], span: CodeRange, text: str) -> str:
    start, end = span.start, span.end
    middle = lines[start.line - 1][: start.column] + text + lines[end.line - 1][end.column :]
    return "\n".join([*lines[: start.line - 1], middle, *lines[end.line :]])
