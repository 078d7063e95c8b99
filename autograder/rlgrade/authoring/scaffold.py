"""Starts a lab or a question from the templates. No file that exists is written over."""

import ast
import keyword
import re
from pathlib import Path
from string import Template

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.files import write_whole
from rlgrade.results import is_optional

TEMPLATES = Path(__file__).parent / "templates"
POINTS = 5  # for a question that is added to a lab


def scaffold(lab: str, question: str | None) -> tuple[list[Path], str]:
    """Returns the files that were made or added to, and the question's id."""
    if course.ROOT.is_relative_to(course.PACKAGE):  # the next install would lose the new files
        raise UserError("An installed wheel cannot be edited. Run this in the repository.")
    public, secret = course.ROOT / "assignments" / lab, course.ROOT / "solutions" / lab
    is_new = not public.exists() and not secret.exists()
    if not is_new and not question:
        raise UserError(f"{lab} exists. To add a question to it: rlgrade new {lab} QUESTION")
    question = question or "discounted_return"
    for name in (lab, question):
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
            raise UserError(f"{name!r} must be a name in lower case, with digits or underscores.")
    function = question.removeprefix("extra_") if is_optional(question) else question
    values = {"lab": lab, "question": question, "function": function}
    values["title"] = re.sub(r"^lab0*(?=\d)", "Lab ", lab)
    values["points"] = str(100 if is_new else POINTS)

    def filled(template: str) -> str:
        return Template((TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(values)

    def text(path: Path, template: str) -> str:
        if not is_new and not path.exists():
            raise UserError(f"{lab} has no {path.relative_to(course.ROOT)} to add the question to.")
        return filled(template) if is_new else path.read_text("utf-8")

    own = {
        public / "checks" / f"{question}.py": filled("question"),
        secret / "mistakes" / f"{question}.py": filled("mistakes"),
    }
    reference, listing, handout = (
        secret / f"{lab}.py",
        public / "checks/__init__.py",
        public / "README.md",
    )
    if any(map(Path.exists, own)) or f"\ndef {function}(" in text(reference, "reference"):
        raise UserError(f"{lab} already has something called {question}.")
    files = own | {
        reference: f"{text(reference, 'reference')}\n\n{filled('function')}",
        listing: _listed(text(listing, "checks"), question),
        handout: _in_handout(text(handout, "handout"), filled("row"), filled("section")),
    }
    if is_new:
        files[public / "answers.md"] = filled("answers")
    for path, content in files.items():
        write_whole(path, content)
    return list(files), question


def _listed(source: str, question: str) -> str:
    """The source with the question at the end of its last list, which holds question ids."""
    lists = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.List)]
    last = max(lists, key=lambda node: node.lineno)
    ids = [ast.get_source_segment(source, id) for id in last.elts]
    rows = "".join(f"    {id},\n" for id in [*ids, f'"{question}"'])
    before, _, after = source.rpartition(ast.get_source_segment(source, last) or "[]")
    return f"{before}[\n{rows}]{after}"


def _in_handout(handout: str, row: str, section: str) -> str:
    """With a row at the end of the points table, and a section at the end."""
    table = re.search(r"(?m)^\| Question \| Points .*\n(\|.*\n)*", handout)
    if not table:
        raise UserError("The handout has no table that starts with `| Question | Points |`.")
    return f"{handout[: table.end()]}{row}{handout[table.end() :]}\n{section}"
