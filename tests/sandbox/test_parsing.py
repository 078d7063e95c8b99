"""A syntax error costs the function that holds it, and no other."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade.worker.parsing import parse
from support import reference

SOURCE = reference("lab03")


def functions(statements, prefix=""):
    found = {}
    for node in statements:
        if isinstance(node, ast.ClassDef):
            found |= functions(node.body, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            found[prefix + node.name] = node
    return found


WHOLE = functions(ast.parse(SOURCE).body)
LINES = [(name, n) for name, f in WHOLE.items() for n in range(f.lineno - 1, f.end_lineno)]
SLIPS = [
    str.lstrip,
    lambda line: " " + line,
    lambda line: line[1:] if line.startswith(" ") else line,
    lambda line: line.replace("    ", "\t"),
    lambda line: line.rstrip(":"),
    lambda line: line.replace(")", "", 1),
    lambda line: line.replace("]", "", 1),
    lambda line: line.replace('"""', '""', 1),
    lambda line: line + " (",
    lambda line: line + " )",
    lambda line: line + ' "',
    lambda line: line + ' """',
    lambda line: line + " \\",
    lambda line: line + "\n<<<<<<< HEAD",
]


def check_slip(name, number, slip):
    lines = SOURCE.split("\n")
    lines[number] = slip(lines[number])
    try:
        compile("\n".join(lines), "", "exec")
    except SyntaxError:
        statements, problems = parse("\n".join(lines))
        kept = {name: ast.dump(node) for name, node in functions(statements).items()}
        assert problems
        assert {other for other in WHOLE if kept.get(other) != ast.dump(WHOLE[other])} <= {name}


@settings(max_examples=120)
@given(st.sampled_from(LINES), st.sampled_from(SLIPS))
def test_a_slip_on_any_line_costs_only_its_function(line, slip):
    check_slip(*line, slip)


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
def test_every_slip_on_every_line(slip):
    for line in LINES:
        check_slip(*line, slip)


@given(st.lists(st.sampled_from([*SOURCE.split("\n"), "\0", "(", '"""', "@x", "!ls"]), max_size=12))
def test_any_jumble_of_lines_gives_statements_that_compile(lines):
    statements, _ = parse("\n".join(lines))
    assert compile(ast.Module(statements, []), "", "exec")


def test_text_at_the_margin_of_a_string_is_not_code():
    statements, problems = parse('MAP = """\nS..\n!.G\ndef x(\n"""\n$\n@cache\ndef f(): ...\n')
    assert [ast.unparse(node)[:6] for node in statements] == ["MAP = ", "@cache"]
    assert statements[0].value.value == "\nS..\n!.G\ndef x(\n"
    assert list(problems) == [6]
