"""The answer key: data that `rlgrade generate` makes from the reference and the known mistakes.

Each lab has a public `key.json` and a secret one. Both hold an entry for each question, with its
`cases` by check. A public entry also has the `mistakes`, and a secret one a `digest`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.checks.data import unpack
from rlgrade.checks.model import Case, Check, Lab, Question
from rlgrade.errors import UserError
from rlgrade.grading.fitting import fitted

Entries = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Key:
    public: Entries
    secret: Entries  # empty where only the public cases are run
    _cases: dict[tuple[str, bool], list[Case]] = field(default_factory=dict, compare=False)

    def cases(self, question: Question, check: Check, hidden: bool = False) -> Sequence[Case]:
        if not hidden and not check.drawing:
            return check.cases
        place = question.label(check), hidden
        if place not in self._cases:
            entry = (self.secret if hidden else self.public).get(question.id, {"cases": {}})
            self._cases[place] = [stored_case(*case) for case in entry["cases"].get(check.id, [])]
        return self._cases[place]

    def mistakes(self, question: str) -> list[dict[str, Any]]:
        """Each has an id, an explanation, and its symptoms by check and case."""
        return self.public[question]["mistakes"]


def stored_case(packed: dict[str, Any], expected: Any) -> Case:
    case = Case({name: unpack(value) for name, value in packed.items()}, expected)
    vars(case)["packed"] = packed  # no need to work it out again
    return case


def load_lab(name: str) -> Lab:
    """The lab as the course has it."""
    return fitted(whole_lab(name), course.settings().lab(name))


def whole_lab(name: str) -> Lab:
    """The lab as the kit has it. Keys are made for this one."""
    return course.module(course.checks_module(name)).LAB


def paths(name: str) -> tuple[Path, Path]:
    return course.public_folder(name) / "key.json", course.secret_folder(name) / "key.json"


@cache
def load(name: str, *, hidden: bool) -> Key:
    public, secret = paths(name)
    if not public.exists() or (hidden and not secret.exists()):
        raise UserError(f"{name} has no answer key here. Staff make it with `rlgrade generate`.")
    key = Key(json.loads(public.read_bytes()), json.loads(secret.read_bytes()) if hidden else {})
    if any(question.id not in key.public for question in load_lab(name).questions):
        raise UserError(f"{name}'s key lacks a question. Staff remake it with `rlgrade generate`.")
    return key
