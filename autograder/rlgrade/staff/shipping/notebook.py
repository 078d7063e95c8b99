"""The notebook version of a lab, made from the same source as its script."""

import ast
import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.staff.shipping.contents import pinned
from rlgrade.staff.shipping.documents import worth
from rlgrade.staff.shipping.templating import render
from rlgrade.student.history import cells_of
from rlgrade.submission import SKIP_TAG

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(lab: Lab, script: str) -> str:
    """`script` is the skeleton or, to try the notebook out, the marked reference."""
    code = cells_of(script)
    about = ast.get_docstring(ast.parse(script)) or lab.title
    pins = {name: pinned(name) for name in ("gymnasium", "numpy")}
    allow = course.settings().lab(lab.name).allow
    cells = [
        new_markdown_cell(render("notebook.md", lab=lab, about=about).decode().strip()),
        _ungraded_cell(
            render("notebook-setup.py", lab=lab, pins=pins, allow=allow).decode().strip()
        ),
    ]
    places = _places(lab, code)
    for number, source in enumerate(code):
        cells.append(new_code_cell(source))
        for question in lab.questions:
            if places[question.id] == number:
                cells.append(
                    new_markdown_cell(
                        f"**`{question.id}`** ({worth(lab, question)}): {question.title}"
                    )
                )
                cells.append(_ungraded_cell(f'grader.check("{question.id}")'))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # random ones would make every build differ
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"


def _places(lab: Lab, code: list[str]) -> dict[str, int]:
    """For each question, the last cell that holds its code, or code that it needs."""
    places: dict[str, int] = {}
    for question in lab.questions:
        marker = re.compile(rf"# (TODO \(|BEGIN SOLUTION ){question.id}\b")
        own = [number for number, cell in enumerate(code) if marker.search(cell)]
        needed = [places.get(need, 0) for check in question.checks for need in check.needs]
        places[question.id] = max(own + needed, default=len(code) - 1)
    return places


def _ungraded_cell(source: str) -> nbformat.NotebookNode:
    return new_code_cell(source, metadata={"tags": [SKIP_TAG, "otter_ignore"]})
