"""Reduces code to features that renaming, reordering, comments and dead code do not change.

It reads tokens and never parses, so it takes linear time, and broken code is read like any other.
"""

import builtins
import keyword
import operator
import re
import zlib
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from string import digits

Code = list[tuple[str, str]]  # the label and the text of each file or notebook cell

TOKEN = re.compile(
    r"""\#.* | \\\n | \n
    | [rbfuRBFU]{0,2} (?: \"{3}[\s\S]*?(?:\"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z)
                        | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? )
    | (?P<number> (?:\d+\.?\d*|\.\d+) (?:[eE][-+]?\d+)? ) | \w+ | [-+*/%<>=!:]= | \S""",
    re.VERBOSE,
)
KEYWORDS, BUILTINS = {*keyword.kwlist, "self"}, set(dir(builtins))
MAX_TOKENS = 300  # that are read of one statement
BRACKETS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
BLOCKS = {"class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"}
NEVER_IN_BRACKETS = {"class", "def", "elif", "raise", "return", "while"}
COMPARISONS = {"<": operator.lt, ">": operator.gt, "==": operator.eq}
ASSIGNMENTS = {"=", "+=", "-=", "*=", "/=", ":"}
LEFT_OUT = {"assert", "class", "def", "from", "import", "pass", "print", "@", "!", "%", '""'}


@dataclass
class Statement:
    tokens: list[str]
    column: int
    lines: range  # counted from 0
    features: set[int] = field(default_factory=set)


@dataclass
class Function:
    """A function or a method with all that is nested in it, or the code between two of them."""

    piece: int  # its place in the `Code`
    statements: list[Statement]

    @property
    def name(self) -> str:
        tokens = self.statements[0].tokens
        return tokens[1] if tokens[0] == "def" and len(tokens) > 1 else ""

    @property
    def features(self) -> set[int]:
        return {feature for statement in self.statements for feature in statement.features}


def words_of(skeleton: str) -> set[str]:
    return {token for statement in _statements(skeleton) for token in statement.tokens}


def functions_of(code: Code, given: Set[str]) -> list[Function]:
    """`given` holds the skeleton's words. A student is free to rename any other attribute."""
    functions = [
        Function(piece, statements)
        for piece, (_, text) in enumerate(code)
        for statements in _grouped(_statements(text))
    ]
    for function in functions:
        _add_features(function, given)
    return functions


def _statements(text: str) -> Iterator[Statement]:
    tokens: list[str] = []
    depth = line = line_start = first = last = column = 0
    for match in TOKEN.finditer(text + "\n"):
        token = match[0]
        if token in NEVER_IN_BRACKETS:
            depth = 0  # a bracket that is never closed does not take the rest of the file
        is_end = token in ("\n", ";") or (token == ":" and tokens and tokens[0] in BLOCKS)
        if tokens and ((is_end and depth <= 0) or token in NEVER_IN_BRACKETS):
            yield Statement(tokens, column, range(first, last + 1))
            tokens, depth = [], 0
        if token in ("\n", "\\\n"):
            line, line_start = line + 1, match.end()
        elif token[0] != "#" and not (is_end and depth <= 0):
            if not tokens:
                first, column = line, match.start() - line_start
            depth += BRACKETS.get(token, 0)
            if '"' in token or "'" in token:
                line += token.count("\n")
                token = '""'
            elif match["number"]:
                token = str(float(token))
            tokens.append(token)
            last = line


def _grouped(statements: Iterable[Statement]) -> list[list[Statement]]:
    groups: list[list[Statement]] = []
    for statement in statements:
        head = groups[-1][0] if groups else None
        if head and head.tokens[0] == "def":
            belongs = statement.column > head.column
        else:
            belongs = bool(head) and statement.tokens[0] != "def"
        if belongs:
            groups[-1].append(statement)
        else:
            groups.append([statement])
    return groups


def _add_features(function: Function, given: Set[str]) -> None:
    """A statement's features are its shape, alone and with that of each statement that feeds it."""
    setters: dict[str, str] = {}  # by variable, the shape of the statement that last set it
    for statement in _live(function.statements):
        shape, variables, assigned = _shape(statement.tokens[:MAX_TOKENS], given)
        texts = [shape] + [shape + setters[name] for name in variables if name in setters]
        statement.features = {zlib.crc32(text.encode(errors="replace")) for text in texts}
        setters.update(dict.fromkeys(assigned, shape))


def _live(statements: list[Statement]) -> list[Statement]:
    """Without blocks that never run or do nothing, and variables that a function never reads."""
    kept: list[Statement] = []
    never: Statement | None = None
    for each in statements:
        if never and each.column > never.column:
            continue
        never = each if _never_runs(each.tokens) else None
        if not never and each.tokens[0] not in LEFT_OUT:
            kept.append(each)
    if statements[0].tokens[0] != "def":
        return kept
    for _ in range(3):  # dropping one statement can leave another with no use
        read = {token for each in kept for token in set(each.tokens) - {_target(each)}}
        live: list[Statement] = []
        for each in reversed(kept):
            if each.tokens[0] in BLOCKS:
                if live and live[-1].column > each.column:
                    live.append(each)
            elif not _target(each) or _target(each) in read:
                live.append(each)
        kept = live[::-1]
    return kept


def _never_runs(tokens: list[str]) -> bool:
    match tokens:
        case ["if" | "while", "False" | "None" | "0.0"]:
            return True
        case ["for", _, "in", "range", "(", "0.0", ")"]:
            return True
        case ["if" | "while", a, sign, b] if (
            sign in COMPARISONS and a[0] in digits and b[0] in digits
        ):
            return not COMPARISONS[sign](float(a), float(b))
    return False


def _target(statement: Statement) -> str:
    """The variable, if the statement only sets one."""
    tokens = statement.tokens
    return tokens[0] if len(tokens) > 1 and tokens[1] in ASSIGNMENTS else ""


def _shape(tokens: list[str], given: Set[str]) -> tuple[str, list[str], list[str]]:
    """The statement's shape, its variables, and the variables that it sets.

    `total += f(x)` and `t += (g(y))` have the same shape.
    """
    if tokens[1:2] == [":"] and "=" in tokens:  # a type annotation
        tokens = tokens[:1] + tokens[tokens.index("=") :]
    shape: list[str] = []
    numbers: dict[str, int] = {}
    assigned: list[str] = []
    depth = 0
    for at, token in enumerate(tokens):
        following = tokens[at + 1 : at + 2]
        depth += BRACKETS.get(token, 0)
        if token in ("(", ")") or (token == "," and following in ([")"], ["]"], ["}"])):
            continue  # a formatter adds and removes these
        if depth == 0 and (token == "=" or (token == "in" and tokens[0] == "for")):
            assigned = list(numbers)[:1] if "[" in shape else list(numbers)
        if at > 1 and tokens[at - 1] == ".":
            is_chosen = tokens[at - 2] == "self" and token not in given
            token = f".{token}"  # not the variable of that name
        else:
            is_builtin = token in BUILTINS and following == ["("]
            is_fixed = token in KEYWORDS or is_builtin or (depth > 0 and following == ["="])
            is_chosen = token.isidentifier() and not is_fixed
        if is_chosen:
            token = f"${numbers.setdefault(token, len(numbers))}"
        shape.append(token)
    return " ".join(shape), list(numbers), assigned
