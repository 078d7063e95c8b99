"""A report as Gradescope's results.json. Nothing that is visible depends on a hidden case."""

from typing import Any

from rlgrade import course
from rlgrade.causes import Cause, causes, public_only
from rlgrade.results import Outcome, QuestionResult, Report
from rlgrade.views import text


def results(report: Report) -> dict[str, Any]:
    tests = []
    for part, (shown, make) in enumerate(
        [(public_only(report), _public_test), (report, _graded_test)], 1
    ):
        found = causes(shown)
        numbered = enumerate(shown.questions, start=1)
        tests += [make(f"{part}.{n}", q, found) for n, q in numbered if not _is_left_out(q)]
    if report.carried:
        tests.append(_carried_test(report))
    if report.problem:
        tests = [test | {"output": text.safe(report.problem)} for test in tests]
    return {
        "score": report.score,  # Gradescope withholds it for as long as any test is withheld
        "output": summary(report),
        "output_format": "text",  # the default would render a student's text as HTML
        "test_output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {
            "lab": report.lab,
            "max_score": report.max_score,
            "confinement": report.confinement,
        },
        "tests": tests,
    }


def summary(report: Report) -> str:
    if report.problem:
        return text.safe("\n".join([f"Nothing could be graded. {report.problem}", *report.notes]))
    outcomes = [question.public_only().outcome for question in report.required]
    lines = [
        *text.cause_lines(causes(public_only(report))),
        f"{outcomes.count(Outcome.PASSED)} of {len(outcomes)} questions pass their public checks.",
        text.NOT_YOUR_GRADE,
        "Your points, and the hidden cases, are shown when grades are published.",
    ]
    if course.settings().lab(report.lab).show_public_score:
        score = text.points(public_only(report).score, report.max_score)
        lines.insert(0, f"Your score on the public checks alone: {score}.")
    if left_out := [q.id for q in report.questions if _is_left_out(q.public_only())]:
        lines.append(f"Optional, and not started: {', '.join(left_out)}.")
    if Outcome.GRADER_ERROR in outcomes:
        lines.insert(0, "The grader failed. That is not your fault: tell the staff.")
    return text.safe("\n".join([*lines, "", *report.notes]).strip())


def _is_left_out(question: QuestionResult) -> bool:
    """Gradescope shows every test as passed or as failed, and such a question is neither."""
    return question.optional and question.outcome is Outcome.NOT_STARTED


def _public_test(number: str, question: QuestionResult, found: list[Cause]) -> dict[str, Any]:
    test = _test(number, question, found, "public checks", "visible")
    test["output"] = test["output"] or "The public cases pass. Hidden cases decide the points."
    return test


def _graded_test(number: str, question: QuestionResult, found: list[Cause]) -> dict[str, Any]:
    test = _test(number, question, found, "all checks", "after_published")
    test["output"] = test["output"] or "The public and hidden cases pass."
    if question.optional:
        test["output"] += f"\nOptional: {text.points(question.score, question.points)}, "
        test["output"] += "which counts only if your course makes it a bonus."
    else:
        test |= {"score": question.score, "max_score": question.points}
    return test


def _carried_test(report: Report) -> dict[str, Any]:
    shares = [f"{q.id}: +{q.carried:g}" for q in report.required if q.carried]
    return {
        "name": "Carried forward: points lost only through a mistake in another question",
        "number": "3.1",
        "score": report.carried,
        "max_score": 0,
        "status": "passed",
        "output": "\n".join([text.CARRIED, *shares]),
        "output_format": "text",
        "tags": ["carried_forward"],
        "visibility": "after_published",
        "extra_data": {"outcome": Outcome.PASSED.value, "mistakes": []},
    }


def _test(
    number: str, question: QuestionResult, found: list[Cause], kind: str, visibility: str
) -> dict[str, Any]:
    about: dict[str, Any] = {"outcome": question.outcome.value, "mistakes": list(question.mistakes)}
    if lines := [line for cause in found if cause.question is question for line in cause.lines]:
        about["lines"] = sorted({line.number for line in lines if not line.in_helper})
        about["places"] = [f"{line.file}, line {line.number}" for line in lines]
    if question.optional:
        kind = f"optional, {kind}"
    return {
        "name": f"{question.id}: {question.title} ({kind})",
        "number": number,
        "score": 0,
        "max_score": 0,
        "status": "passed" if question.outcome is Outcome.PASSED else "failed",
        "output": text.question_feedback(question, found),
        "output_format": "text",
        "tags": [question.id],
        "visibility": visibility,
        "extra_data": about,
    }
