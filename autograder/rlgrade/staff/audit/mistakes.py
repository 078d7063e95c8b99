"""Each known mistake costs only what it should, and is named rightly, alone and in pairs."""

import itertools
import random
from contextlib import suppress

from rlgrade.authoring.mistakes import Mistake, known_mistakes
from rlgrade.authoring.skeleton import reference
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.results import Report
from rlgrade.staff.audit.affected import affected_questions, calls
from rlgrade.staff.audit.common import Findings, Settings, grade_text, lost

# A faulty function can spoil the results of the code that calls it. Then only its own mistake is
# named, since a false cause is worse than none. That is allowed in this share of the pairs.
HIDES, MOST_HIDDEN = "hides", 0.05


def audit(lab: str, settings: Settings) -> Findings:
    mistakes = known_mistakes(lab)
    mistakes = [m for m in mistakes if m.question in (settings.questions or [m.question])]
    calls(lab)  # once, before the threads start
    pairs = random_pairs(lab, settings.pairs, settings.seed)
    found = settings.map(lambda mistake: faults_alone(lab, mistake), mistakes)
    found += settings.map(lambda pair: faults_together(lab, *pair), pairs)
    faults = [fault for each in found for fault in each]
    hidden = [fault for fault in faults if f") {HIDES} " in fault]
    if len(hidden) <= MOST_HIDDEN * len(pairs):
        faults = [fault for fault in faults if fault not in hidden]
    kinds = len({mistake.id for mistake in mistakes})
    return Findings(
        f"{kinds} known mistakes in {len(mistakes)} forms, and {len(pairs)} random pairs. "
        f"In {len(hidden)}, one mistake hides the other",
        faults,
        hidden,
    )


def built_on(lab: str, id: str) -> set[str]:
    """The question itself, and those that may lose points through it."""
    found = {id}
    for question in load_lab(lab).questions:
        if any(found.intersection(check.needs) for check in question.checks):
            found.add(question.id)
    return found


def faults_alone(lab: str, mistake: Mistake, quick: bool = False) -> list[str]:
    """`quick` leaves out the hidden cases, and the questions that it may cost in any case."""
    source = mistake.apply(reference(lab))
    questions = affected_questions(lab, source) - (
        built_on(lab, mistake.question) if quick else _learning(lab, mistake)
    )
    report = grade_text(lab, source, questions | {mistake.question}, hidden=not quick)
    faults = [f"costs {id} too" for id in lost(report) - built_on(lab, mistake.question)]
    if mistake.question not in lost(report):
        faults.append("loses nothing")
    if _names(report) != {_name(mistake)}:
        faults.append(f"is named as {sorted(_names(report))}")
    own = sum(q.points - q.score for q in report.required if q.id == mistake.question)
    cost = report.max_score - report.score
    if cost > 2 * own + 0.05:  # what is carried forward is limited by the points earned elsewhere
        whole = grade_text(lab, source, None, hidden=not quick)
        cost = whole.max_score - whole.score
    if cost > 2 * own + 0.05:
        faults.append(f"costs {cost:g} points, though its own question loses only {own:g}")
    if report.grader_failed:
        faults.append("breaks the grader")
    return [f"{_name(mistake)} {fault}" for fault in faults]


def _name(mistake: Mistake) -> str:
    """With its question, since several may share a mistake."""
    return f"{mistake.id} ({mistake.question})"


def _names(report: Report) -> set[str]:
    return {f"{id} ({question.id})" for question in report.questions for id in question.mistakes}


def _learning(lab: str, mistake: Mistake) -> set[str]:
    """The later questions that depend on it and have no known mistakes. They are the slowest."""
    return built_on(lab, mistake.question) - {known.question for known in known_mistakes(lab)}


def random_pairs(lab: str, count: int, seed: int) -> list[tuple[Mistake, Mistake]]:
    """Pairs from different questions, whose edits do not overlap.

    In half of them one question is built on the other, where a wrong cause is most likely.
    """
    source, mistakes = reference(lab), known_mistakes(lab)
    later = {id: built_on(lab, id) for id in {mistake.question for mistake in mistakes}}
    all_pairs = [(a, b) for a, b in itertools.combinations(mistakes, 2) if a.question != b.question]
    random.Random(seed).shuffle(all_pairs)
    linked = [
        (a, b)
        for a, b in all_pairs
        if b.question in later[a.question] or a.question in later[b.question]
    ]
    pairs: list[tuple[Mistake, Mistake]] = []
    for candidates, wanted in ((linked, count // 2), (all_pairs, count)):
        for first, second in candidates:
            apart = first.edits.keys().isdisjoint(second.edits)  # or one would undo the other
            if len(pairs) < wanted and apart and (first, second) not in pairs:
                with suppress(UserError):
                    second.apply(first.apply(source))
                    pairs.append((first, second))
    return pairs


def faults_together(lab: str, first: Mistake, second: Mistake) -> list[str]:
    source = second.apply(first.apply(reference(lab)))
    names = _names(grade_text(lab, source, [first.question, second.question], hidden=False))
    if names == {_name(first), _name(second)}:
        return []
    for earlier, later in ((first, second), (second, first)):
        if names == {_name(earlier)} and later.question in built_on(lab, earlier.question):
            return [f"{_name(earlier)} {HIDES} {_name(later)}"]
    return [f"{_name(first)} with {_name(second)} is named as {sorted(names)}"]
