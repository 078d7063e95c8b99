"""The answer key: data that `rlgrade generate` makes from the reference and the known mistakes."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from rlgrade import course
from rlgrade.checks.model import Case, Lab
from rlgrade.errors import UserError


@dataclass(frozen=True)
class Key:
    # Public. Each has an id, a question, an explanation, and its symptoms by check and case.
    mistakes: list[dict[str, Any]]
    hidden: dict[str, list[Case]]  # secret: by "question/check"


def load_lab(name: str) -> Lab:
    return course.module(f"assignments.{course.public_folder(name).name}.checks").LAB


@cache
def load(name: str, *, hidden: bool) -> tuple[Lab, Key]:
    public, secret = (f(name) / "key.json" for f in (course.public_folder, course.secret_folder))
    if not public.exists() or (hidden and not secret.exists()):
        raise UserError(f"{name} has no answer key here. Staff make it with `rlgrade generate`.")
    cases = json.loads(secret.read_bytes())["cases"] if hidden else {}
    return load_lab(name), Key(
        json.loads(public.read_bytes())["mistakes"],
        {check: [Case(*case) for case in found] for check, found in cases.items()},
    )
