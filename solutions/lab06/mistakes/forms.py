"""A shorthand for a mistake that can be written in several ways."""

from rlgrade.authoring.mistakes import Mistake


def forms(question: str, id: str, explanation: str, *ways: dict[str, str]) -> list[Mistake]:
    return [Mistake(id, question, explanation, edits) for edits in ways]
