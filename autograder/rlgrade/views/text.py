"""Feedback as plain text. The other views wrap or colour it."""

import re
import textwrap
from itertools import groupby

from rlgrade.causes import Cause, causes, without_hidden_cases
from rlgrade.results import CheckResult, Line, Outcome, QuestionResult, Report

# Control characters, and those that reorder text, would let a submission redraw the screen.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MAX_PRINTED_LINES = 8
WIDTH = 96  # with the indents of a view, a line fits in 100 columns
CODE_WIDTH = 50  # the values stand in one column beside lines of code up to this long
NOT_YOUR_GRADE = "This is not your grade: each check must also pass on hidden cases."
CARRIED = "A mistake costs at most twice what it lost in its own question."


def safe(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def points(score: float, most: float) -> str:
    return f"{score:g}/{most:g}"


def heading(question: QuestionResult) -> str:
    optional = " (optional)" if question.optional else ""
    score = points(question.score, question.points)
    return f"{mark(question)} {question.id}  {score}  {question.title}{optional}"


def mark(question: QuestionResult) -> str:
    return {Outcome.PASSED: "✓", Outcome.NOT_STARTED: "·"}.get(question.outcome, "✗")


def what(cause: Cause) -> str:
    """The cause in one sentence."""
    verdict = cause.check.verdict
    if cause.check.mistakes:
        return re.split(r"\.(?: |$)", min(cause.check.mistakes.values()))[0]
    if verdict.outcome is Outcome.WRONG:
        return f'fails "{cause.check.title}"'
    if verdict.outcome is Outcome.GRADER_ERROR:
        return "the grader failed, which is not your fault"
    return verdict.fault.partition("\n")[0][:200]


def cause_line(cause: Cause) -> str:
    """What, where, and the points that it cost in all."""
    where = f" ({place})" if (place := cause.check.verdict.place) else ""
    cost = f"-{cause.cost:g} point{'' if cause.cost == 1 else 's'}"
    if cause.question.optional:
        cost = "optional"
    return safe(f"{cost}: {cause.question.id}{where}: {what(cause)}")


def cause_lines(found: list[Cause]) -> list[str]:
    return [f"{number}. {cause_line(cause)}" for number, cause in enumerate(found, 1)]


def cause_feedback(cause: Cause) -> str:
    """Its first failure in full, with the others folded under it."""
    lines = [f"✗ {cause.check.title}", check_feedback(cause.check)]
    others = [
        f'"{check.title}"' if q is cause.question else q.id for q, check in cause.failures[1:]
    ]
    if others:
        lines.append(_wrapped(f"It also fails: {', '.join(dict.fromkeys(others))}.", "  "))
    if later := dict.fromkeys(question.id for question, _ in cause.following):
        lines.append(
            _wrapped(f"These run the same code, and fail with it: {', '.join(later)}.", "  ")
        )
    return safe("\n".join(lines))


def check_feedback(check: CheckResult) -> str:
    """Why one check failed, or its picture if it passed."""
    verdict = check.verdict
    if verdict.outcome is Outcome.NOT_STARTED:
        return safe(f"  Not started: {verdict.fault}")
    parts = [_wrapped(verdict.story, "    ")]
    if verdict.outcome is Outcome.GRADER_ERROR:
        parts.insert(0, "The grader failed here. That is not your fault: tell the staff.")
    elif check.hidden and verdict.outcome not in (Outcome.PASSED, Outcome.BLOCKED):
        parts.insert(0, "The public cases pass, but this hidden one does not:")
    parts += [_wrapped(verdict.fault, "  "), verdict.picture]
    if check.follows:
        parts.append(f"Fix {' and '.join(check.follows)} first: this check runs that code too.")
    else:
        parts.append(listing(verdict.lines))
    if printed := verdict.printed.splitlines():
        if len(printed) > MAX_PRINTED_LINES:
            printed[MAX_PRINTED_LINES:] = ["..."]
        parts += ["Your code printed:", *(f"  | {line}" for line in printed)]
    text = textwrap.indent("\n".join(filter(None, parts)), "  ")
    named = [_wrapped(f"Likely cause: {why}") for why in check.mistakes.values()]
    return safe("\n".join(filter(None, [text, *named])))


def listing(lines: list[Line]) -> str:
    """The student's lines, each beside what it produced."""
    rows: list[str] = []
    for (file, function), group in groupby(lines, lambda line: (line.file, line.function)):
        own = list(group)
        codes = textwrap.dedent("\n".join(line.code for line in own)).split("\n")
        width = max((len(code) for code in codes if len(code) <= CODE_WIDTH), default=0)
        rows.append(f"{'in' if rows else 'Your lines that ran, in'} {function} ({file}):")
        for line, code in zip(own, codes, strict=False):
            start = f"{line.number:>5}  {code:{width}}"
            if not (values := produced(line)):
                rows.append(start.rstrip())
            elif len(start) + len(values) + 4 <= WIDTH:
                rows.append(f"{start}  # {values}")
            else:
                below = " " * (11 + len(code) - len(code.lstrip()))
                rows += [start.rstrip(), _wrapped(f"{below}# {values}", "  ")]
    return "\n".join(rows)


def produced(line: Line) -> str:
    return f"{line.values}, but should be {line.expected}" if line.expected else line.values


def _wrapped(text: str, hanging: str = "") -> str:
    """Break the long lines. The others may be part of a drawing, and stay as they are."""
    lines = []
    for line in text.split("\n"):
        if len(line) <= WIDTH:
            lines.append(line)
            continue
        indent = (hanging + " " * (len(line) - len(line.lstrip())))[:20]
        options = {"break_long_words": False, "break_on_hyphens": False}
        lines += textwrap.wrap(line, WIDTH, subsequent_indent=indent, **options)  # type: ignore[arg-type]
    return "\n".join(lines)


def question_feedback(question: QuestionResult, found: list[Cause], pictures: bool = True) -> str:
    """For a view that has a place for each question. A cause is told in full in just one."""
    blocks = [cause_feedback(cause) for cause in found if cause.question is question]
    shown = {
        id(check) for cause in found if cause.question is question for _, check in cause.failures
    }
    for check in question.checks:
        verdict = check.verdict
        if verdict.outcome is Outcome.NOT_STARTED:
            blocks.append(check_feedback(check).strip())
        elif not verdict.passed and id(check) not in shown:
            same = [c.question.id for c in found if any(other is check for _, other in c.failures)]
            blocks.append(f"✗ {check.title} (see {' and '.join(check.follows or same)})")
        if pictures and verdict.picture and id(check) not in shown:
            title = f"✓ {check.title}\n" if verdict.passed else ""
            blocks.append(title + textwrap.indent(verdict.picture, "  "))
    return safe("\n".join(dict.fromkeys(blocks)))


def carried_line(report: Report) -> str:
    return f"Carried forward: +{report.carried:g}. {CARRIED}" if report.carried else ""


def report_feedback(report: Report, hidden: bool = True) -> str:
    """A whole report, for a file. Without `hidden`, it shows no hidden case."""
    lines = [f"{report.lab}: {points(report.score, report.max_score)}", ""]
    if report.problem:
        return safe("\n".join([*lines, report.problem, ""]))
    report = report if hidden else without_hidden_cases(report)
    found = causes(report)
    for block in (cause_lines(found), list(filter(None, [carried_line(report)])), report.notes):
        lines += [*block, ""] if block else []
    for question in report.questions:
        feedback = question_feedback(question, found)
        lines += filter(None, [heading(question), textwrap.indent(feedback, "  ")])
    return safe("\n".join([*lines, ""]))
