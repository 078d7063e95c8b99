"""What someone does to hide a copy. None of it changes what the program computes."""

import ast
import random
import re
from collections.abc import Callable, Iterator, Sequence

from benchmarks.classes.students import Student, filled

DEAD_CODE = [
    "{new} = {number}",
    "{new} = [{number}] * {number}",
    "{new} = dict(limit={number})",
    "{new} = {number}\n{new} += 1",
    "if False:\n    print({old})",
    "if {number} < 0:\n    {old} = None",
    "for {new} in range(0):\n    {old} = {new} * {number}",
    "assert {number} > 0",
]


def rename(tree: ast.Module, rng: random.Random) -> None:
    """Every local variable and nested function."""
    for function in _functions(tree):
        inside = [node for line in function.body for node in ast.walk(line)]
        own = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {n.name for n in inside if isinstance(n, ast.FunctionDef)}
        own |= {n.arg for n in inside if isinstance(n, ast.arg)}
        own -= {argument.arg for argument in function.args.args + function.args.kwonlyargs}
        names = {old: _word(rng) for old in sorted(own)}
        for node in inside:
            for field in ("id", "name", "arg"):
                if getattr(node, field, None) in names and not isinstance(node, ast.keyword):
                    setattr(node, field, names[getattr(node, field)])


def reorder(tree: ast.Module, rng: random.Random) -> None:
    """Functions, methods, and neighbouring assignments that do not depend on each other."""
    scopes: list[ast.Module | ast.ClassDef] = [tree]
    scopes += [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for scope in scopes:
        functions = [node for node in scope.body if isinstance(node, ast.FunctionDef)]
        rng.shuffle(functions)
        scope.body = [node for node in scope.body if node not in functions] + [*functions]
    for _, body in _bodies(tree):
        for at in range(len(body) - 1):
            if _independent(body[at], body[at + 1]) and rng.random() < 0.8:
                body[at], body[at + 1] = body[at + 1], body[at]


def dead_code(tree: ast.Module, rng: random.Random) -> None:
    """About one idle statement for every three, and some functions that nothing calls."""

    def idle(old: str) -> list[ast.stmt]:
        code = rng.choice(DEAD_CODE).format(new=_word(rng), old=old, number=rng.randint(1, 99))
        return ast.parse(code).body

    for function, body in _bodies(tree):
        names = [n for n in ast.walk(function) if isinstance(n, ast.Name)]
        own = [n.id for n in names if isinstance(n.ctx, ast.Store)] or ["unused"]
        for at in reversed(range(len(body))):
            if rng.random() < 1 / 3:
                body[at:at] = idle(rng.choice(own))
    for _ in range(3):
        lines = [ast.unparse(line) for _ in range(4) for line in idle("x")]
        tree.body += ast.parse(
            f"def {_word(rng)}(x):\n" + re.sub("(?m)^", " ", "\n".join(lines))
        ).body


def comments(tree: ast.Module, rng: random.Random) -> None:
    """Strings as comments. Writing the tree out also drops the old comments and the layout."""
    for _, body in _bodies(tree):
        body.insert(rng.randrange(len(body)), ast.Expr(ast.Constant(f"Now {_word(rng)}.")))


Disguise = Callable[[ast.Module, random.Random], None]
ALL: list[Disguise] = [rename, reorder, dead_code, comments]


def disguised(source: str, disguises: Sequence[Disguise], rng: random.Random) -> str:
    tree = ast.parse(source)
    for disguise in disguises:
        disguise(tree, rng)
    lines = ast.unparse(tree).split("\n")
    if comments in disguises:
        lines = [f"{line}  # {_word(rng)}" if rng.random() < 0.3 else line for line in lines]
    return "\n".join(lines) + "\n"


def partly_copied(lab: str, own: Student, other: Student, count: int) -> Student:
    """A student's own work, but for the other's longest few functions."""
    taken = sorted(other.answers, key=lambda stub: -len(other.answers[stub]))[:count]
    answers = own.answers | {stub: other.answers[stub] for stub in taken}
    mistakes = {key: stub for key, stub in own.mistakes.items() if stub not in taken}
    mistakes |= {key: stub for key, stub in other.mistakes.items() if stub in taken}
    return Student(filled(lab, answers), mistakes, answers)


def _word(rng: random.Random) -> str:
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4))


def _functions(tree: ast.Module) -> list[ast.FunctionDef]:
    methods = [each for node in tree.body if isinstance(node, ast.ClassDef) for each in node.body]
    return [node for node in tree.body + methods if isinstance(node, ast.FunctionDef)]


def _bodies(tree: ast.Module) -> Iterator[tuple[ast.FunctionDef, list[ast.stmt]]]:
    for function in _functions(tree):
        for node in list(ast.walk(function)):
            if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
                yield function, node.body


def _independent(*lines: ast.stmt) -> bool:
    """Both are assignments, at most one calls anything, and neither sets what the other names."""
    if not all(isinstance(line, ast.Assign | ast.AugAssign) for line in lines):
        return False
    texts = [ast.unparse(line) for line in lines]
    named = [set(re.findall(r"[a-zA-Z_]\w*", text)) for text in texts]
    changed = [set(re.findall(r"[a-zA-Z_]\w*", text.partition("=")[0])) for text in texts]
    both_call = all("(" in text for text in texts)
    return not (both_call or changed[0] & named[1] or changed[1] & named[0])
