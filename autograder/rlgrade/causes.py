"""Traces each failed check back to its root cause, and charges a mistake once.

Points that are lost only through another question's fault are capped at what that fault lost in its
own question. The rest are given back: they are *carried forward*. This is worked out from the
results alone, so no solution has to run beside the student's code.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace

from rlgrade.results import CheckResult, Line, Outcome, QuestionResult, Report, Verdict

Failure = tuple[QuestionResult, CheckResult]


@dataclass
class Cause:
    """One fault, as far as can be told. Its first failure is the one to show."""

    failures: list[Failure]
    following: list[Failure] = field(default_factory=list)  # in questions that run its code
    cost: float = 0.0  # in all, less what was carried forward

    @property
    def question(self) -> QuestionResult:
        return self.failures[0][0]

    @property
    def check(self) -> CheckResult:
        return self.failures[0][1]

    @property
    def lines(self) -> list[Line]:
        return self.check.verdict.lines


def public_only(report: Report) -> Report:
    """The report as if there were no hidden cases. Nothing in it depends on one."""
    public = replace(report, questions=[question.public_only() for question in report.questions])
    settle(public)
    return public


def without_hidden_cases(report: Report) -> Report:
    """With the true points, but no word of what a hidden case held. It may be returned early."""

    def without_details(check: CheckResult) -> CheckResult:
        if not check.hidden:
            return replace(check)
        why = "" if check.hidden.passed else "It is shown once all late work is in."
        return replace(check, hidden=Verdict(check.hidden.outcome, why))

    questions = [replace(q, checks=list(map(without_details, q.checks))) for q in report.questions]
    return replace(report, questions=questions)


def settle(report: Report) -> dict[str, float]:
    """Set each check's `follows` and each question's `carried`.

    Returns what each faulty question is charged for the failures that follow from it.
    """
    roots: dict[str, list[str]] = {}  # for each failed question: itself, or the faults behind it
    caps: dict[str, float] = {}  # what each faulty question lost
    blamed: dict[str, str] = {}  # questions that may or may not have failed because of another
    claims: list[tuple[QuestionResult, float, list[str]]] = []
    stubs = {q.id for q in report.questions if q.outcome is Outcome.NOT_STARTED}
    for question in report.questions:
        question.carried = 0.0
        failed = _trace_back(question, roots, stubs, report)
        behind = [root for check in failed for root in check.follows]
        followers = [check for check in failed if check.follows and _can_be_judged(question, roots)]
        claims += [(question, question.worth(check), check.follows) for check in followers]
        if len(followers) < len(failed):
            caps[question.id] = sum(question.worth(c) for c in failed if c not in followers)
            if behind and question.has_code and not question.optional:
                blamed[question.id] = behind[0]
            behind.append(question.id)
        if failed:
            roots[question.id] = list(dict.fromkeys(behind))
    claims = [claim for claim in claims if not claim[0].optional]
    limits = caps if report.carry_forward else dict.fromkeys(caps, report.max_score)
    paid = _charge([(worth, faults) for _, worth, faults in claims], limits)
    room = sum(question.score for question in report.required)  # so that a blank file gets 0
    charged: dict[str, float] = defaultdict(float)
    for (question, worth, faults), shares in zip(claims, paid, strict=True):
        relief = min(worth - sum(shares.values()), room)
        room -= relief
        question.carried += relief
        charged[faults[0]] += worth - relief - sum(shares.values())
        for fault, share in shares.items():
            charged[fault] += share
    for id, root in reversed(blamed.items()):
        charged[root] += caps[id] + charged.pop(id, 0.0)
    for question in report.questions:
        # So that the rounded parts never add up to more than the question is worth.
        question.carried = round(min(question.carried, question.points - question.score), 2)
    return charged


def _trace_back(
    question: QuestionResult, roots: dict[str, list[str]], stubs: set[str], report: Report
) -> list[CheckResult]:
    """The question's failed checks, each with the faults that it follows from, if any."""
    failed = [check for check in question.checks if not check.verdict.passed]
    for check in question.checks:
        check.follows = []
    for check in failed:
        behind = [root for need in check.needs for root in roots.get(need, [])]
        own_stub = check.verdict.outcome is Outcome.NOT_STARTED and not stubs.intersection(behind)
        unrelated = not _can_be_judged(question, roots) and not _ran_any(check, behind, report)
        if not (check.mistakes or own_stub or unrelated):
            check.follows = list(dict.fromkeys(behind))
    if question.has_code and not all(check.follows for check in failed):
        for check in failed:  # its own code is faulty too
            check.follows = []
    return failed


def _ran_any(check: CheckResult, faults: list[str], report: Report) -> bool:
    """False only if the traced lines show that the check ran none of the faulty functions."""
    theirs = [c.verdict for q in report.questions if q.id in faults for c in q.checks]
    functions = {line.function for verdict in theirs for line in verdict.lines}
    ours = {line.function for line in check.verdict.lines}
    return not functions or not ours or bool(functions & ours)


def _can_be_judged(question: QuestionResult, roots: dict[str, list[str]]) -> bool:
    """Can the question's own code be judged? It needs a check that runs no faulty question."""
    independent = [check for check in question.checks if not roots.keys() & check.needs]
    return not question.has_code or bool(independent)


def _charge(
    claims: list[tuple[float, list[str]]], caps: dict[str, float]
) -> list[dict[str, float]]:
    """Charge as much of each claim as the caps of its faults allow: a maximum flow.

    Charging them in order would be wrong, since one more bug could then raise a score.
    """
    paid: list[dict[str, float]] = [defaultdict(float) for _ in claims]
    left = dict(caps)

    def take(fault: str, wanted: float, tried: set[str]) -> float:
        """Get up to `wanted` from this fault, moving its earlier charges to others if need be."""
        tried.add(fault)
        got = min(wanted, left[fault])
        left[fault] -= got
        for (_, faults), shares in zip(claims, paid, strict=True):
            for other in faults:
                if got < wanted and shares.get(fault) and other not in tried:
                    moved = take(other, min(wanted - got, shares[fault]), tried)
                    shares[fault] -= moved
                    shares[other] += moved
                    got += moved
        return got

    for (worth, faults), shares in zip(claims, paid, strict=True):
        for fault in faults:
            while (got := take(fault, worth - sum(shares.values()), set())) > 1e-9:
                shares[fault] += got
    return paid


def causes(report: Report) -> list[Cause]:
    """In the order of the questions. Work that is not started is left out."""
    charged = settle(report)
    found: list[Cause] = []
    first: dict[str, Cause] = {}  # by question
    for question in report.questions:
        failed = [check for check in question.checks if not check.verdict.passed]
        for check in sorted(failed, key=lambda check: not check.mistakes):
            if check.verdict.outcome is Outcome.NOT_STARTED or report.problem:
                continue
            if check.follows:
                cause = next((first[root] for root in check.follows if root in first), None)
                if cause:
                    cause.following.append((question, check))
                continue
            cause = next((c for c in found if _is_same(c, question, check)), None)
            if not cause:
                found.append(cause := Cause([]))
            cause.failures.append((question, check))
            cause.cost += 0 if question.optional else question.worth(check)
            first.setdefault(question.id, cause)
    for id, cause in first.items():
        cause.cost += charged.get(id, 0.0)
    for cause in found:
        cause.cost = round(cause.cost, 2)
    return found


def _is_same(cause: Cause, question: QuestionResult, check: CheckResult) -> bool:
    """Does this failure belong to that cause: the same mistake, crash or wrong function?"""
    ours, theirs = cause.check.verdict, check.verdict
    if theirs.outcome is Outcome.CRASHED and ours.outcome is Outcome.CRASHED:
        return ours.place == theirs.place and (bool(ours.place) or cause.question is question)
    if cause.question is not question:
        return False
    if check.mistakes:
        return check.mistakes == cause.check.mistakes
    functions = [{line.function for line in verdict.lines} for verdict in (ours, theirs)]
    return not all(functions) or bool(functions[0] & functions[1])
