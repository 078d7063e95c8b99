"""Shorthands that the tests share."""

import ast
import sys
from pathlib import Path

from needs import have
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import reference as reference
from rlgrade.grading.grader import grade
from rlgrade.submission import Submission

RLGRADE = [sys.executable, "-m", "rlgrade"]
CHECKOUT = Path(__file__).parents[1]
# For a submission that tests a guard: it asks the kernel, past the rules that Python itself keeps.
KERNEL_OPEN = """
def kernel_open(path, flags=0):
    import ctypes
    if ctypes.CDLL(None, use_errno=True).open(path.encode(), flags) < 0:
        raise OSError(ctypes.get_errno(), path)
"""


def graded(lab, source, **options):
    """The report on one file's text. The options are those of `grade`."""
    options.setdefault("confined", have("confinement"))
    report = grade(lab, Submission.from_text(lab, source), **options)
    assert not report.grader_failed, failures(report)
    return report


def mistaken(lab, *ids):
    """The reference, with the first form of each of these known mistakes."""
    source = reference(lab)
    for id in ids:
        source = next(mistake for mistake in known_mistakes(lab) if mistake.id == id).apply(source)
    return source


def edited(source, old, new):
    assert source.count(old) == 1, f"{old!r} stands {source.count(old)} times"
    return source.replace(old, new)


def failures(report):
    """What went wrong, by question: empty for a correct program."""
    return {
        question.id: f"{check.id}: {check.verdict.detail}"
        for question in report.questions
        for check in reversed(question.checks)
        if not check.verdict.passed
    }


def named(report):
    return {mistake for question in report.questions for mistake in question.mistakes}


def inserted(source, function, code):
    """Put one line first in a function, such as "Agent.act". Returns the text and that line."""
    node = ast.parse(source)
    for name in function.split("."):
        node = next(child for child in node.body if getattr(child, "name", None) == name)
    first = node.body[0]
    after = first.end_lineno if ast.get_docstring(node) else first.lineno - 1
    lines = source.split("\n")
    lines.insert(after, " " * first.col_offset + code)
    return "\n".join(lines), after + 1
