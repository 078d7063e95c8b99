from collections.abc import Callable

from rlgrade.authoring.mistakes import Mistake


def of(question: str, found: list[Mistake]) -> Callable[..., None]:
    """A function that adds a mistake to `found`, with each of its ways to rewrite `old`."""

    def add(id: str, explanation: str, old: str, *ways: str) -> None:
        found.extend(Mistake(id, question, explanation, {old: new}) for new in ways)

    return add
