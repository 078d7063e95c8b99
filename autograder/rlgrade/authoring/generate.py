"""Makes a lab's skeleton, optima and keys from its reference, hidden cases and known mistakes."""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.authoring.mistakes import Mistake, known_mistakes
from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.checks.data import plain
from rlgrade.checks.model import Case, Lab
from rlgrade.errors import UserError
from rlgrade.files import write_whole
from rlgrade.grading import key
from rlgrade.grading.cases import run_cases, seed_for
from rlgrade.grading.grader import new_session, select
from rlgrade.results import Outcome
from rlgrade.sandbox.session import Session
from rlgrade.submission import Submission


def generate(name: str) -> None:
    public, secret = course.public_folder(name), course.secret_folder(name)
    source = reference(name)
    write_whole(public / f"{name}.py", skeleton(source))
    if (secret / "optima.py").exists():
        optima = plain(course.module(f"solutions.{name}.optima").optima())
        write_whole(public / "optima.json", json_lines(optima) + "\n")
        course.optima.cache_clear()
    lab = key.load_lab(name)
    cases = json_lines(_hidden_cases(lab, source))
    mistakes = [_fingerprint(lab, mistake, source) for mistake in known_mistakes(name)]
    write_whole(public / "key.json", f'{{"mistakes": {json_lines(mistakes)}}}\n')
    write_whole(secret / "key.json", f'{{"digest": "{digest(name)}", "cases": {cases}}}\n')
    key.load.cache_clear()


def refresh(name: str) -> None:
    """Generate if the lab has been edited since, so that nobody grades with an old key."""
    if is_stale(name):
        print(f"{name} has been edited: remaking its skeleton and key.", file=sys.stderr)
        generate(name)


def is_stale(name: str) -> bool:
    path = course.secret_folder(name) / "key.json"
    return not path.exists() or json.loads(path.read_bytes())["digest"] != digest(name)


def digest(name: str) -> str:
    """Of the lab's own modules that the keys may be made from."""
    skeleton = course.public_folder(name) / f"{name}.py"
    texts = [
        file.read_text(encoding="utf-8")
        for folder in (course.public_folder(name), course.secret_folder(name))
        for file in sorted(folder.rglob("*.py"), key=Path.as_posix)
        if file != skeleton
        and not file.relative_to(folder).parts[0].startswith(("alternates", "experiments"))
    ]
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


@contextmanager
def _running(lab: Lab, source: str) -> Iterator[Session]:
    with closing(new_session(lab, Submission.from_text(lab.name, source), False)) as session:
        session.open()
        if session.notes:
            raise UserError(f"The reference of {lab.name}, or an edit of it: {session.notes[0]}")
        yield session


def _hidden_cases(lab: Lab, source: str) -> dict[str, list[Any]]:
    makers = course.module(f"solutions.{lab.name}.hidden").HIDDEN
    if unknown := makers.keys() - lab.checks.keys():
        raise UserError(f"There are hidden cases for {min(unknown)}, but no such check.")
    found = {}
    with _running(lab, source) as session:
        for label, make in makers.items():
            cases = []
            for case in make(np.random.default_rng(seed_for(lab.name, label))):
                if case.expected is None:
                    check = lab.checks[label]
                    reply = session.run(check.driver, case.inputs, seed_for(label), check.seconds)
                    if reply.outcome:
                        raise UserError(f"The reference fails a case of {label}: {reply.detail}")
                    case = Case(case.inputs, reply.result)
                cases.append([case.inputs, case.expected])
            # Smallest first, since the first that fails is the one that is shown.
            found[label] = sorted(cases, key=lambda case: json.dumps(case[0]).count(","))
            session.reset()
    return {label: cases for label, cases in found.items() if cases}


def _fingerprint(lab: Lab, mistake: Mistake, source: str) -> dict[str, Any]:
    """The mistake's symptoms on those of its question's public checks that it fails."""
    (question,) = select(lab, [mistake.question])
    symptoms = {}
    with _running(lab, mistake.apply(source)) as session:
        for check in question.checks:
            label = f"{question.label(check)} key"
            verdict, found = run_cases(session, check, check.cases, label, check.seconds, name=True)
            if verdict.outcome is Outcome.GRADER_ERROR:
                raise UserError(f"The mistake {mistake.id} breaks a judge: {verdict.detail}")
            # Without a symptom it may have failed by chance, and a student need not fail alike.
            if any(symptom and symptom[0] is not None for symptom in found):
                symptoms[check.id] = found
    if not symptoms:
        raise UserError(
            f"The mistake {mistake.id} shows no symptom on {question.id}'s public cases."
        )
    return {
        "id": mistake.id,
        "question": question.id,
        "explanation": mistake.explanation,
        "symptoms": symptoms,
    }


def json_lines(data: list[Any] | dict[str, Any]) -> str:
    """JSON with one entry to a line, so that a diff shows which one changed."""
    if isinstance(data, list):
        return "[\n" + ",\n".join(map(json.dumps, data)) + "\n]"
    return "{\n" + ",\n".join(json.dumps({k: v})[1:-1] for k, v in data.items()) + "\n}"
