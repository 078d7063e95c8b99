"""Shorthand for a topic's mistakes."""

from collections.abc import Callable

from rlgrade.authoring.mistakes import Mistake


def adder(mistakes: list[Mistake], question: str) -> Callable[..., None]:
    """Gives `add(id, explanation, *edits)`, where each edit is one way to write the mistake."""

    def add(id: str, explanation: str, *edits: dict[str, str]) -> None:
        mistakes.extend(Mistake(id, question, explanation, edit) for edit in edits)

    return add


FLAG = 'See "Terminated steps" in the handout.'
