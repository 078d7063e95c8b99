"""What the loader needs to know about, and do to, a parsed statement."""

import ast
from collections.abc import Iterator


def names_made(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, ast.expr) and not isinstance(node, ast.Tuple | ast.List):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in names_made(child)]


def excuse_unused_imports(node: ast.stmt) -> None:
    """As at the top level, a function's import of a missing library costs nothing until used."""
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            excuse_unused_imports(member)
    elif isinstance(node, ast.FunctionDef) and any(map(_is_import, node.body)):
        used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        for part in ast.walk(node):
            if isinstance(part, ast.Global):
                used.update(part.names)
        node.body = [_excused(line, used) for _, line in steps("", node.body)]


def _is_import(line: ast.stmt) -> bool:
    return isinstance(line, ast.Import | ast.ImportFrom)


def _excused(line: ast.stmt, used: set[str]) -> ast.stmt:
    if not _is_import(line) or used.intersection(names_made(line)):
        return line
    handler = ast.ExceptHandler(ast.Name("ModuleNotFoundError", ast.Load()), None, [ast.Pass()])
    return ast.fix_missing_locations(ast.copy_location(ast.Try([line], [handler], [], []), line))


def steps(label: str, statements: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """Each statement with a name of its own, and `import a, b` as two, since one may fail."""
    parts: list[ast.stmt] = []
    for node in statements:
        split = [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else []
        parts += [ast.copy_location(part, node) for part in split] or [node]
    previous, count = 0, 0
    for part in parts:
        previous, count = part.lineno, count + 1 if part.lineno == previous else 1
        place = f"{label}, line {part.lineno}"
        yield (place if count == 1 else f"{place} (part {count})"), part
