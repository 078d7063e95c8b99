"""A known mistake is a small named edit of a solution, with its explanation."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import Any

from rlgrade import course
from rlgrade.authoring.skeleton import BLOCK
from rlgrade.errors import UserError
from rlgrade.grading.key import whole_lab


@dataclass(frozen=True)
class Block:
    """A correct way to fill the solution block of one function, for mistakes to be made in.

    It takes the place of the reference's own code, so tidying the reference breaks no mistake.
    `generate` checks that it earns full marks.
    """

    function: str  # such as "Agent.update", or "" for a block at the top level
    code: str = ""  # not needed if every mistake replaces the whole block

    def __call__(self, *texts: str) -> "Edits":
        """`block(code)` replaces the whole block, and `block(old, new, old, new, ...)` parts.

        Further lines of `new` are indented like the line on which `old` starts.
        """
        if len(texts) == 1:
            return {self: textwrap.dedent(texts[0])}
        code = textwrap.dedent(self.code)
        for old, new in zip(texts[::2], texts[1::2], strict=True):
            line = code[: _only_place(old, code, self.function)].rpartition("\n")[2]
            indent = " " * (len(line) - len(line.lstrip()))
            code = code.replace(old, new.replace("\n", f"\n{indent}"))
        return {self: code}

    def filled(self, source: str, code: str) -> str:
        for block in BLOCK.finditer(source):
            line = source.count("\n", 0, block.end("code"))
            if _function_at(ast.parse(source), line) == self.function:
                code = textwrap.indent(code.strip("\n") + "\n", block["indent"])
                return source[: block.start("code")] + code + source[block.end("code") :]
        raise UserError(f"The reference has no solution block in {self.function!r}.")


Edits = dict[Any, str]  # maps a Block, or text that occurs once in the reference, to new text


@dataclass(frozen=True)
class Mistake:
    id: str
    question: str
    explanation: str  # follows "Likely cause: ". Students read it, so it quotes no solution
    edits: Edits

    def apply(self, source: str) -> str:
        for old, new in self.edits.items():
            if isinstance(old, Block):
                source = old.filled(source, new)
            else:
                _only_place(old, source, f"the reference (the mistake {self.id})")
                source = source.replace(old, new)
        return source


def ways(id: str, question: str, explanation: str, *edits: Edits) -> list[Mistake]:
    """Several forms of one mistake. A student who matches any form is told this explanation."""
    return [Mistake(id, question, explanation, way) for way in edits]


def known_mistakes(lab: str) -> list[Mistake]:
    """The mistakes in each question's file, and in the `MISTAKES` lists of the lab's package."""
    found: list[Mistake] = []
    if any(course.secret_folder(lab).glob("mistakes*")):
        found += getattr(course.module(f"solutions.{lab}.mistakes"), "MISTAKES", [])
    for question in whole_lab(lab).questions:
        if module := _file_of(lab, question.id):
            own = getattr(module, "MISTAKES", []) + listed_in(module, question.id)
            ids = {mistake.id for mistake in own}
            found += [one for one in _shared(module, question.id) if one.id not in ids] + own
    return found


def _shared(file: ModuleType, question: str) -> list[Mistake]:
    """`SHARED` maps a block to a module of {old: new}. Each is made where the old text stands."""
    return [
        replace(mistake, edits=block(old, new))
        for block, module in getattr(file, "SHARED", {}).items()
        for mistake in listed_in(module, question)
        for old, new in mistake.edits.items()
        if old in block.code
    ]


def oracles(lab: str, question: str) -> dict[str, Callable[..., list[Any]]]:
    """`LEGAL` in a question's file of mistakes, for checks where the handout allows a choice.

    Given a case's inputs, each function lists all that the last observation may be. If it lists
    nothing, the case is drawn again.
    """
    return getattr(_file_of(lab, question), "LEGAL", {})


def _file_of(lab: str, question: str) -> ModuleType | None:
    if (course.secret_folder(lab) / "mistakes" / f"{question}.py").exists():
        return course.module(f"solutions.{lab}.mistakes.{question}")
    return None


@cache
def listed_in(module: ModuleType, question: str) -> list[Mistake]:
    """A mistake is a variable that holds an edit or a list of them, with a docstring below it."""
    found: list[Mistake] = []
    for statements in pairwise(ast.parse(inspect.getsource(module)).body):
        match statements:
            case ast.Assign([ast.Name(id)]), ast.Expr(ast.Constant(str(docstring))):
                if any(mistake.id == id for mistake in found):
                    raise UserError(f"{question} has two mistakes called {id}.")
                edits = getattr(module, id)
                forms = edits if isinstance(edits, list) else [edits]
                found += ways(id, question, " ".join(docstring.split()), *forms)
    return found


def _only_place(old: str, code: str, where: str) -> int:
    if code.count(old) != 1:
        raise UserError(
            f"An edit of {where} looks for {old!r}, which stands {code.count(old)} times there. "
            "It must stand once."
        )
    return code.index(old)


def _function_at(tree: ast.Module | ast.ClassDef, line: int) -> str:
    for node in tree.body:
        if node.lineno <= line <= (node.end_lineno or 0):
            if isinstance(node, ast.ClassDef):
                return f"{node.name}.{_function_at(node, line)}".removesuffix(".")
            if isinstance(node, ast.FunctionDef):
                return node.name
    return ""
