"""Shorthand for a mistake that is written in several ways."""

from rlgrade.authoring.mistakes import Mistake


def ways(id: str, question: str, explanation: str, *edits: dict[str, str]) -> list[Mistake]:
    return [Mistake(id, question, explanation, edit) for edit in edits]
