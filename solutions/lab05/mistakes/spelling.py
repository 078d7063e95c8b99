"""A shorthand for one mistake and the ways of writing it."""

from rlgrade.authoring.mistakes import Mistake


def written(id: str, question: str, explanation: str, *ways: dict[str, str]) -> list[Mistake]:
    return [Mistake(id, question, explanation, edits) for edits in ways]
