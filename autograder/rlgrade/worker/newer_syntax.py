"""Lets Python 3.10 and 3.11 read the syntax of Python 3.13, so that all of them grade alike.

`rewrite` puts marks that any Python can parse in place of the new forms, and keeps every line
number. `restore` then replaces the marks in the parsed tree.
"""

import ast
import re
from contextlib import suppress

PARAMETERS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
TOKEN = re.compile(
    rf"""\#[^\n]*
    | (?P<prefix>(?i:rf|fr|rb|br|[rbuf]))?(?P<quote>\"\"\"|'''|"|')
    | (?P<header>(?P<kind>def|class)[ \t]+\w+)[ \t]*(?P<parameters>{PARAMETERS})
    | type[ \t]+(?P<alias>\w+)[ \t]*(?:{PARAMETERS})?[ \t]*=(?!=)
    | \w+ | [=!<>]= | \*\* | \S""",
    re.VERBOSE,
)
ESCAPE = re.compile(r"\\[^{}]")
# The marks. The first two are followed by text, in hexadecimal.
FIELD, GENERIC, STAR = "_rlgrade_field_", "_rlgrade_generic_", "_rlgrade_star_"
KEYWORDS = {"in", "return", "yield", "if", "else", "and", "or", "not", "for", "case"}


def rewrite(text: str) -> str:
    parts, at, previous = [], 0, ""
    subscripts: list[bool] = []  # for each open bracket
    while token := TOKEN.search(text, at):
        parts.append(text[at : token.start()])
        new, at = token[0], token.end()
        if token["quote"]:
            new, at = _string(text, token)
        elif token["header"]:  # def first[T](items: list[T])
            new = token["header"]
            if token["kind"] == "class":
                new += GENERIC + token["parameters"].encode().hex()
            new += " \\\n" * token[0].count("\n")
        elif token["alias"]:  # type State = int. It is for annotations, which are never evaluated.
            new = f"{token['alias']} = list if True else" + " \\\n" * token[0].count("\n")
        elif new == "*" and previous == "except":
            new = " "
        elif new == "*" and previous in ("[", ",") and subscripts[-1:] == [True]:  # Q[*state, a]
            new = f"{STAR} if {STAR} else "
        elif new in ("(", "[", "{"):
            follows_value = re.fullmatch(r"\w+|[)\]]", previous) and previous not in KEYWORDS
            subscripts.append(new == "[" and bool(follows_value) and "\n" not in parts[-1])
        elif new in (")", "]", "}") and subscripts:
            subscripts.pop()
        parts.append(new)
        if not new.startswith("#"):
            previous = token[0]
    return "".join([*parts, text[at:]])


def _string(text: str, start: re.Match[str]) -> tuple[str, int]:
    """The string that starts there, rewritten, and where it ends. A broken one stays as it is."""
    prefix, quote = (start["prefix"] or "").lower(), start["quote"]
    if "f" in prefix:
        with suppress(SyntaxError, IndexError, ValueError, RecursionError, MemoryError):
            inside, end = _formatted(text, start.end(), quote, raw="r" in prefix)
            lost = text.count("\n", start.end(), end) - inside.count("\n")
            return 'u"" \\\n' * lost + start[0] + inside + quote, end + len(quote)
    character = r"[^\\]" if len(quote) == 3 else r"[^\\\n]"
    rest = re.compile(rf"(?:{character}|\\.)*?{quote}", re.DOTALL).match(text, start.end())
    end = rest.end() if rest else start.end()
    return text[start.start() : end], end


def _formatted(text: str, at: int, closing: str, raw: bool) -> tuple[str, int]:
    """An f-string's text up to its closing quote, or a field's format up to its closing brace."""
    parts = []
    while not text.startswith(closing, at):
        start = at
        if text[at] == "\n" and len(closing) == 1:
            raise SyntaxError("the string does not end")
        if text.startswith("\\N{", at) and not raw:
            at = text.index("}", at) + 1
        elif escape := ESCAPE.match(text, at):
            at = escape.end()
        elif text.startswith("{{", at) and closing != "}":
            at += 2
        elif text[at] == "{":
            field, at = _field(text, at + 1, raw)
            parts.append(field)
            continue
        else:
            at += 1
        parts.append(text[start:at])
    return "".join(parts), at


def _field(text: str, start: int, raw: bool) -> tuple[str, int]:
    """One `{expression=!r:format}`, with a mark for its expression, and where it ends."""
    at, depth = start, 0
    while (token := TOKEN.search(text, at)) and (depth or token[0] not in ("=", "!", ":", "}")):
        at = _string(text, token)[1] if token["quote"] else token.end()
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
    ending = token and re.compile(r"(=\s*)?(![rsa])?\s*([:}])").match(text, token.start())
    if not ending or not text[start : ending.start()].strip():
        raise SyntaxError("the field is not whole")
    echo, conversion, last = ending.groups("")
    label, form, at = "", "", ending.end()
    if echo:
        label = "{" + _mark(repr(text[start : ending.end(1)])) + "}"
        if not conversion and last == "}":
            conversion = "!r"
    if last == ":":
        form, end = _formatted(text, at, "}", raw)
        form, at = ":" + form, end + 1
    return label + "{" + _mark(text[start : ending.start()]) + conversion + form + "}", at


def _mark(expression: str) -> str:
    expression = f"({rewrite(expression)}\n)"
    ast.parse(expression, mode="eval")  # so that a mistake in it is still a syntax error
    return FIELD + expression.encode().hex()


def restore(statement: ast.stmt) -> ast.stmt:
    try:
        return ast.fix_missing_locations(_Restorer().visit(statement))
    except RecursionError:  # a sum of hundreds of terms, which is unlikely to hold a mark
        return statement


def _placed(source: str, place: ast.AST) -> ast.Expr:
    """The first statement of `source`, as if it stood at that place."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement  # type: ignore[return-value]


class _Restorer(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id.startswith(FIELD):
            source = bytes.fromhex(node.id.removeprefix(FIELD)).decode()
            return self.visit(_placed(source, node).value)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.test, ast.Name) and node.test.id == STAR:
            return ast.copy_location(ast.Starred(node.orelse, ast.Load()), node)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Starred):
            node.slice = ast.copy_location(ast.Tuple([node.slice], ast.Load()), node)
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        node.name, _, parameters = node.name.partition(GENERIC)
        if parameters:
            names = re.findall(r"[\[,]\s*\**(\w+)", bytes.fromhex(parameters).decode())
            for part in (part for base in node.bases for part in ast.walk(base)):
                if isinstance(part, ast.Name) and part.id in names:
                    part.id = "object"
            node.body.append(_placed("__class_getitem__ = classmethod(lambda cls, _: cls)", node))
        return node
