"""Python 3.13's syntax means the same in every Python. From 3.12 on, Python checks these cases."""

import __future__

import ast

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.worker import newer_syntax
from rlgrade.worker.parsing import parse
from support import reference


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('x = f"{d["mean"]:.2f}"', "1.50"),
        ("x = 'a' f'{d['mean']!r:>{d['width']}}{{}}' \"b\"", "a  1.5{}b"),
        ('x = f"{"\\n".join(["a", f"{d["width"]}"])}\\N{DEGREE SIGN}"', "a\n5°"),
        ('x = rf"\\d{d["width"] != 1}\\{1}"', "\\dTrue\\1"),
        ('x = f"{d["mean"] = } {d["mean"]=:.0f}"', 'd["mean"] = 1.5 d["mean"]=2'),
        ('x = f"{d["mean"]  # a } here\n  + 1}" f"{ {"a": 1}["a"]}"', "2.51"),
        ('x = f"""{"""a"""}\n{(lambda: "#")()}"""  # f"{"', "a\n#"),
        ("x = Q[*s, 1], Q[*s][0], Q[*s[:1], :, 0].shape, [*s, 2 * 3]", (3, 2, (2,), [0, 1, 6])),
        ("Q[*s, 0] += 5\n[a, *x] = Q[*s]\nx = a", 7),
        ("type Pair[T] = tuple[\n  T, Later]\ntype = 3\nx = type", 3),
        ("def first[T: (int, list[int])](a: list[T]) -> T: return a[0]\nx = first([4])", 4),
        ("class A[T]: n = 1\nclass B[T](A[T]): ...\nx = B[int]().n, B.__name__", (1, "B")),
        ("try: 1 / 0\nexcept* ZeroDivisionError: x = 1", 1),
    ],
)
def test_newer_syntax_runs_and_keeps_its_line_numbers(code, expected):
    statements, problems = parse(f"{code}\nlast = 'def f[T](): Q[*s]'\n")
    assert problems == {}
    assert statements[-1].lineno == code.count("\n") + 2
    names = {"d": {"mean": 1.5, "width": 5}, "Q": np.arange(8).reshape(2, 2, 2), "s": (0, 1)}
    exec(
        compile(ast.Module(statements, []), "", "exec", __future__.annotations.compiler_flag), names
    )
    assert (names["x"], names["last"]) == (expected, "def f[T](): Q[*s]")


@pytest.mark.parametrize("code", ['f"{d["a"]"', 'f"{d["a"] +}"', 'f"{}"', 'f"{d["a"]!z}"', 'f"a}"'])
def test_a_broken_f_string_is_still_a_syntax_error(code):
    statements, problems = parse(f'def f():\n    {code}\ndef g():\n    return f"{{d["a"]}}"\n')
    assert [statement.name for statement in statements] == ["f", "g"]
    assert list(problems) == [2]


@pytest.mark.parametrize("lab", course.names())
def test_older_syntax_keeps_its_meaning(lab):
    rewritten = ast.parse(newer_syntax.rewrite(reference(lab))).body
    restored = [ast.dump(newer_syntax.restore(statement)) for statement in rewritten]
    assert restored == [ast.dump(statement) for statement in ast.parse(reference(lab)).body]


@given(st.lists(st.sampled_from(['f"', "f'''", *"\"'{}[]*,:!=#\\\n x"]), max_size=20).map("".join))
def test_any_text_keeps_its_number_of_lines(text):
    assert newer_syntax.rewrite(text).count("\n") == text.count("\n")
