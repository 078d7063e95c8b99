"""Recovers a student's program from the cells that a kernel has run.

Otter gives a test only live objects, but the workers need source. A kernel's history has it, even
for a notebook that is unsaved or, as on Colab, not on the disk at all.
"""

import ast
import json
import re
from pathlib import Path

from rlgrade.submission import Submission, defined

OTTERS_OWN = re.compile(r"^\s*(from|import) otter\b|\bgrader\.\w+\(", re.MULTILINE)


def cells_of(script: str) -> list[str]:
    """A script in cells: one to a function or class, and one to each run of other statements."""
    lines, tree = script.splitlines(keepends=True), ast.parse(script)
    cells: list[str] = []
    start, joins = 0, False
    for node in tree.body:
        code = "".join(lines[start : node.end_lineno])
        start = node.end_lineno or start
        if node is tree.body[0] and ast.get_docstring(tree):
            continue
        if joins and not defined(code):
            cells[-1] += code
        else:
            cells.append(code)
        joins = not defined(code)
    return [cell.strip("\n") for cell in cells]


def students_own(history: list[str]) -> list[str]:
    return [cell for cell in history if defined(cell) or (cell and not OTTERS_OWN.search(cell))]


def current(history: list[str]) -> list[str]:
    """The cells that still count, in an order that runs as the notebook would from its top."""
    cells: list[str] = []
    for cell in history:
        names = defined(cell)
        cells = [old for old in cells if old != cell and not set() < defined(old) <= names]
        # A subclass follows its new parent, though the student may not have run it again.
        subclasses = []
        for old in cells:
            bases = re.findall(r"\w+", " ".join(re.findall(r"(?m)^class +\w+\((.*)\)", old)))
            if names.intersection(bases) and not defined(old) & names:
                subclasses.append(old)
                names = names | defined(old)
        cells = [*(old for old in cells if old not in subclasses), cell, *subclasses]
    return cells


def submission(lab: str, cells: list[str]) -> Submission:
    """With the student's modules from the working folder. One cell is taken for a script."""
    name, code = f"{lab}.py", cells[0]
    if len(cells) > 1:
        notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
        name, code = f"{lab}.ipynb", json.dumps(notebook)
    return Submission.in_folder(Path(), name, code.encode(errors="replace"))
