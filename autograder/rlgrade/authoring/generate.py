"""Makes a lab's skeleton, optima and keys, and knows which of its questions are out of date."""

import hashlib
import json
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.authoring import entries
from rlgrade.authoring.skeleton import BLOCK, reference, skeleton
from rlgrade.checks.data import plain
from rlgrade.checks.model import Lab, Question
from rlgrade.errors import UserError
from rlgrade.files import write_whole
from rlgrade.grading import key as keys
from rlgrade.grading.grader import select
from rlgrade.grading.key import Key
from rlgrade.machine import cores

# For a course that sets no seed of its own. No zip carries this package.
DEFAULT_SEED = "kq7c-e2vd-91xw-h5tn"


def generate(name: str, questions: Collection[str] | None = None) -> None:
    """Write the skeleton, the optima, and the keys' entries for these questions, or for all."""
    public, secret = course.public_folder(name), course.secret_folder(name)
    if (secret / "optima.py").exists():
        optima = plain(course.module(f"solutions.{name}.optima").optima())
        write_whole(public / "optima.json", json_lines(optima))
        course.optima.cache_clear()
    lab = keys.whole_lab(name)
    key = remade(lab, stored(name), select(lab, questions))
    write_whole(public / f"{name}.py", skeleton(reference(name)))
    for path, content in zip(keys.paths(name), (key.public, key.secret), strict=True):
        write_whole(path, json_lines(content))
    keys.load.cache_clear()


def refresh(name: str) -> None:
    """Generate whatever has been edited since."""
    if is_stale(name):
        print(f"{name} has been edited: remaking its skeleton and key.", file=sys.stderr)
        generate(name, [question.id for question in stale(keys.whole_lab(name), stored(name))])


def is_stale(name: str) -> bool:
    lab, key, path = keys.whole_lab(name), stored(name), course.public_folder(name) / f"{name}.py"
    if not path.exists() or path.read_text(encoding="utf-8") != skeleton(reference(name)):
        return True
    return bool(stale(lab, key)) or len(key.public) != len(lab.questions)


def current(name: str, seed: str | None = None, kept: Key | None = None) -> Key:
    """The key to grade with, for the lab as it is now and the course's seed. Nothing is written.

    `kept` is the result of an earlier call. It is reused if it is still up to date.
    """
    lab, seed = keys.whole_lab(name), seed or DEFAULT_SEED
    if kept and not stale(lab, kept, seed):
        return kept
    key = stored(name)
    if edited := stale(lab, key):
        print(f"{name} has been edited. `rlgrade generate` would save this wait.", file=sys.stderr)
        key = remade(lab, key, edited)
    if seed != DEFAULT_SEED:
        print(f"Drawing {name}'s hidden cases from the course's seed.", file=sys.stderr)
        key = remade(lab, key, lab.questions, seed)
    return key


def stored(name: str) -> Key:
    return Key(*(json.loads(p.read_bytes()) if p.exists() else {} for p in keys.paths(name)))


def remade(lab: Lab, key: Key, questions: Sequence[Question], seed: str = DEFAULT_SEED) -> Key:
    """The key with new entries for these questions. A course's seed changes only hidden cases."""
    require_consistent(lab)
    public, secret = dict(key.public), dict(key.secret)

    def make(question: Question) -> None:
        hidden = entries.cases_of(lab, question, seed)
        if seed == DEFAULT_SEED:
            cases = entries.cases_of(lab, question, None)
            entries.vote(lab, question, cases, hidden)
            mistakes = entries.fingerprints(lab, question, cases)
            public[question.id] = {"cases": cases, "mistakes": mistakes}
        else:
            entries.vote(lab, question, {}, hidden, strict=False)
        digest = _digest(lab, question, seed, [public[question.id], hidden])
        secret[question.id] = {"digest": digest, "cases": hidden}

    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(make, questions))
    ids = [question.id for question in lab.questions if question.id in secret]
    return Key({id: public[id] for id in ids}, {id: secret[id] for id in ids})


def require_consistent(lab: Lab) -> None:
    """The reference and the questions belong together, so no stub ships without its checks."""
    ids: list[str] = []
    for question in lab.questions:
        if not question.checks or len({c.id for c in question.checks}) < len(question.checks):
            raise UserError(f"{question.id} needs checks, each with an id of its own.")
        if absent := {need for check in question.checks for need in check.needs} - set(ids):
            raise UserError(f"{question.id} needs {min(absent)}, which is no earlier question.")
        ids.append(question.id)
    if absent := {block["question"] for block in BLOCK.finditer(reference(lab.name))} - set(ids):
        raise UserError(
            f"The reference of {lab.name} has a solution block for {min(absent)}, which is not "
            "among its questions. Remove the block's markers to give the code to students."
        )


def stale(lab: Lab, key: Key, seed: str = DEFAULT_SEED) -> list[Question]:
    """The questions whose sources, or whose entries themselves, have changed."""

    def is_fresh(question: Question) -> bool:
        secret = key.secret.get(question.id, {})
        made = [key.public.get(question.id), secret.get("cases")]
        return secret.get("digest") == _digest(lab, question, seed, made)

    return [question for question in lab.questions if not is_fresh(question)]


def _digest(lab: Lab, question: Question, seed: str, made: Any) -> str:
    """A hash of a question's entries, and of every lab file that they may depend on."""
    others = {other.id for other in lab.questions} - {question.id}
    unused = others - {need for check in question.checks for need in check.needs}
    texts = [seed, json.dumps(made), *_code_without(reference(lab.name), unused)]
    for folder in (course.public_folder(lab.name), course.secret_folder(lab.name)):
        for file in sorted(folder.rglob("*.py"), key=Path.as_posix):
            top = file.relative_to(folder).parts[0].removesuffix(".py")
            is_unrelated = top in (lab.name, "alternates", "experiments", "figures")
            if not is_unrelated and file.stem not in {*others, "__init__"}:
                texts.append(file.read_text(encoding="utf-8"))
    for file in sorted(course.secret_folder(lab.name).parent.glob("*.py")):  # what labs share
        if any(file.stem in text for text in texts):
            texts.append(file.read_text(encoding="utf-8"))
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def _code_without(source: str, unused: set[str]) -> Iterator[str]:
    """The reference's functions and classes, without the code that only `unused` questions need."""
    for piece in re.split(r"\n\n\n(?=\S)", source):
        questions = {block["question"] for block in BLOCK.finditer(piece)}
        if not questions or questions - unused:
            code = BLOCK.sub(lambda b: "" if b["question"] in unused else b["code"], piece)
            yield " ".join(re.sub(r'(?s)""".*?"""', "", code).split())


def json_lines(data: dict[str, Any]) -> str:
    """JSON with one entry to a line, so that a diff shows which one changed."""
    lines = [json.dumps({key: value}, separators=(",", ":"))[1:-1] for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"
