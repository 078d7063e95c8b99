"""Makes one question's entries in the keys: its cases, and the symptoms of its known mistakes."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.authoring.drawing import CaseMaker
from rlgrade.authoring.mistakes import Block, Mistake, known_mistakes, oracles
from rlgrade.authoring.skeleton import correct_programs, reference
from rlgrade.checks.model import Case, Check, Lab, Question
from rlgrade.errors import UserError
from rlgrade.grading.cases import Runner, seed_for
from rlgrade.grading.grader import new_session
from rlgrade.grading.key import stored_case
from rlgrade.results import Outcome
from rlgrade.sandbox.session import Session
from rlgrade.submission import Submission

Cases = dict[str, list[Any]]  # by check, as they are stored


def cases_of(lab: Lab, question: Question, seed: str | None) -> Cases:
    """The public cases, or with a `seed` the hidden ones."""
    found, solution = {}, course.module(f"solutions.{lab.name}.{lab.name}")
    with _running(lab, reference(lab.name)) as session:
        for check in question.checks:
            label = question.label(check)
            cases = [] if seed is None else _written_in_secret(lab, label, session, seed)
            if check.drawing:
                oracle = oracles(lab.name, question.id).get(check.id)
                maker = CaseMaker(session, solution, label, check, check.drawing, oracle)
                cases += maker.public() if seed is None else maker.hidden(seed)
            if cases:
                found[check.id] = [[case.packed, case.expected] for case in cases]
    return found


def _written_in_secret(lab: Lab, label: str, session: Session, seed: str) -> list[Case]:
    """`solutions/LAB/hidden.py` has the hidden cases that no public generator may give away."""
    if not any(course.secret_folder(lab.name).glob("hidden*")):
        return []
    makers = course.module(f"solutions.{lab.name}.hidden").HIDDEN
    if unknown := makers.keys() - lab.checks.keys():
        raise UserError(f"There are hidden cases for {min(unknown)}, but no such check.")
    cases = makers[label](np.random.default_rng(seed_for(seed, label))) if label in makers else []
    for number, case in enumerate(cases):
        if case.expected is None:
            reply = session.run(label, case.packed, seed_for(label), lab.checks[label].seconds)
            if reply.outcome:
                raise UserError(f"The reference fails a case of {label}: {reply.detail}")
            cases[number] = Case(case.inputs, reply.result)
    return sorted(cases, key=lambda case: str(case.packed).count(","))


def vote(lab: Lab, question: Question, public: Cases, hidden: Cases, strict: bool = True) -> None:
    """Every correct program must pass every case, with half of the tolerance to spare.

    Otherwise the scenario or the handout is at fault. That is an error if `strict`. If not, the
    hidden case is taken out, since a class is waiting for its grades.
    """
    for name, source in _voters(lab, question).items():
        with _running(lab, source) as session:
            for check in question.checks:
                runner = Runner(session, question.label(check), check, check.seconds)
                for stored in [*_stored(check, public), *hidden.get(check.id, [])]:
                    if check.tries > 1 and name != "reference":  # slow: `verify` tries the others
                        break
                    case = stored_case(stored[0], _stricter(stored[1], check))
                    verdict, _ = runner.run_all([case], f"vote {len(str(stored))}")
                    left_out = question.optional and name != "reference"
                    if verdict.passed or (left_out and verdict.outcome is Outcome.NOT_STARTED):
                        continue
                    complaint = f"{name} is correct, but fails {runner.label}:\n{verdict.detail}"
                    if strict or stored not in hidden.get(check.id, []):
                        raise UserError(complaint)
                    print(f"A hidden case is left out. {complaint}", file=sys.stderr)
                    hidden[check.id].remove(stored)


def _stored(check: Check, public: Cases) -> list[Any]:
    if check.drawing:
        return public.get(check.id, [])
    return [[case.packed, case.expected] for case in check.cases]


def _stricter(expected: Any, check: Check) -> Any:
    if check.judge:
        return expected
    return [observation | {"tolerance": observation["tolerance"] / 2} for observation in expected]


def _voters(lab: Lab, question: Question) -> dict[str, str]:
    programs = correct_programs(lab.name)
    edited = [m.edits for m in known_mistakes(lab.name) if m.question == question.id]
    blocks = {old for edits in edited for old in edits if isinstance(old, Block) and old.code}
    if blocks:
        unedited = {block: block()[block] for block in blocks}
        source = Mistake("", question.id, "", unedited).apply(programs["reference"])
        programs[f"The code in mistakes/{question.id}.py"] = source
    return programs


def fingerprints(lab: Lab, question: Question, public: Cases) -> list[dict[str, Any]]:
    """For each known mistake, its symptoms on those of the question's checks that it fails."""
    cases = {c.id: [stored_case(*case) for case in _stored(c, public)] for c in question.checks}
    found = []
    for mistake in (m for m in known_mistakes(lab.name) if m.question == question.id):
        symptoms, why = {}, "It passes every case."
        with _running(lab, mistake.apply(reference(lab.name)), mistake.id) as session:
            for check in question.checks:
                runner = Runner(session, question.label(check), check, check.seconds)
                verdict, seen = runner.run_all(cases[check.id], "key", diagnose=True, explain=False)
                if verdict.outcome is Outcome.GRADER_ERROR:
                    raise UserError(f"The mistake {mistake.id} breaks a judge: {verdict.detail}")
                # A failure with no symptom may be chance, so it cannot identify the mistake.
                if any(symptom and symptom[0] is not None for symptom in seen):
                    symptoms[check.id] = _rounded(seen)
                elif not verdict.passed:
                    why = verdict.detail
        if not symptoms:
            raise UserError(f"The mistake {mistake.id} has no symptom on {question.id}. {why}")
        found.append({"id": mistake.id, "explanation": mistake.explanation, "symptoms": symptoms})
    return found


def _rounded(data: Any) -> Any:
    """Eight digits are more than a symptom needs, and keep the key small."""
    if isinstance(data, list):
        return [_rounded(item) for item in data]
    return float(f"{data:.8g}") if isinstance(data, float) else data


@contextmanager
def _running(lab: Lab, source: str, name: str = "A correct program") -> Iterator[Session]:
    submission = Submission.from_text(lab.name, source)
    with closing(new_session(lab, submission, confined=False)) as session:
        session.open()
        if session.notes:
            raise UserError(f"{name} of {lab.name} does not load whole: {session.notes[0]}")
        yield session
