"""Feedback as plain text. The other views wrap or colour it."""

import re
import textwrap

from rlgrade.results import CheckResult, Outcome, QuestionResult, Report

# Control characters, and those that reorder text, would let a submission redraw the screen.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MAX_PRINTED_LINES = 15
WIDTH = 94  # with the indents of a view, a line fits in 100 columns
NOT_YOUR_GRADE = "This is not your grade: each check must also pass on hidden cases."


def safe(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def points(score: float, most: float) -> str:
    return f"{score:g}/{most:g}"


def check_feedback(check: CheckResult) -> str:
    """Why one check failed, or its picture if it passed."""
    verdict = check.verdict
    parts = [_wrapped(verdict.detail, hanging="  "), verdict.picture]
    if not verdict.passed:
        if verdict.outcome is Outcome.GRADER_ERROR:
            parts.insert(0, "The grader failed here. That is not your fault: tell the staff.")
        elif verdict.outcome is Outcome.NOT_STARTED:
            parts[0] = f"Not started: {verdict.detail}"
        elif check.hidden and verdict.outcome is not Outcome.BLOCKED:
            parts.insert(0, "The public cases pass, but this hidden one does not:")
        if lines := verdict.printed.splitlines():
            shown = lines[:MAX_PRINTED_LINES] + ["..."] * (len(lines) > MAX_PRINTED_LINES)
            parts += ["Your code printed:", *(f"  | {line}" for line in shown)]
    text = textwrap.indent("\n".join(filter(None, parts)), "  ")
    causes = [_wrapped(f"Likely cause: {why}") for why in check.mistakes.values()]
    return safe("\n".join(filter(None, [text, *causes])))


def _wrapped(text: str, hanging: str = "") -> str:
    """Break the long lines. The others may be part of a drawing, and stay as they are."""
    lines = []
    for line in text.split("\n"):
        indent = hanging + " " * (len(line) - len(line.lstrip()))
        wrapper = textwrap.TextWrapper(
            WIDTH, subsequent_indent=indent[:20], break_long_words=False, break_on_hyphens=False
        )
        lines += wrapper.wrap(line) if len(line) > WIDTH else [line]
    return "\n".join(lines)


def question_feedback(question: QuestionResult, pictures: bool = True) -> str:
    """Each failed check with its feedback. What an earlier one has said is not said again."""
    blocks, said = [], set()
    for check in question.checks:
        verdict = check.verdict
        if verdict.passed:
            if pictures and verdict.picture:
                blocks += [f"✓ {check.title}", check_feedback(check)]
            continue
        # The last line of a crash says where it happened.
        cause = "".join(check.mistakes) or verdict.detail.rpartition("\n")[2]
        repeated = cause in said and (check.mistakes or verdict.outcome is not Outcome.WRONG)
        said.add(cause)
        if verdict.outcome is Outcome.NOT_STARTED:
            blocks += [] if repeated else [check_feedback(check).strip()]
        elif repeated:
            blocks.append(f"✗ {check.title} (for the same reason)")
        else:
            blocks += [f"✗ {check.title}", check_feedback(check)]
    return "\n".join(blocks)


def heading(question: QuestionResult) -> str:
    mark = {Outcome.PASSED: "✓", Outcome.NOT_STARTED: "·"}.get(question.outcome, "✗")
    optional = " (optional)" * question.optional
    score = points(question.score, question.points)
    return f"{mark} {question.id}  {score}  {question.title}{optional}"


def report_feedback(report: Report) -> str:
    """A whole report, for a file."""
    lines = [f"{report.lab}: {points(report.score, report.max_score)}", ""]
    if report.problem:
        return safe("\n".join([*lines, report.problem, ""]))
    lines += report.notes + [""] * bool(report.notes)
    for question in report.questions:
        lines += filter(
            None, [heading(question), textwrap.indent(question_feedback(question), "  ")]
        )
    return safe("\n".join([*lines, ""]))
