"""A known mistake is a small named edit of the reference, with its explanation."""

from collections.abc import Mapping
from dataclasses import dataclass

from rlgrade import course
from rlgrade.errors import UserError


@dataclass(frozen=True)
class Mistake:
    """Listed in `MISTAKES` in `solutions/<lab>/mistakes`."""

    id: str
    question: str
    explanation: str  # follows "Likely cause: ". Students read it, so it quotes no solution
    edits: Mapping[str, str]  # old text, which stands once in the reference: new text

    def apply(self, source: str) -> str:
        for old, new in self.edits.items():
            if source.count(old) != 1:
                raise UserError(
                    f"The mistake {self.id} edits {old!r}, which stands {source.count(old)} "
                    "times in the reference. It must stand once."
                )
            source = source.replace(old, new)
        return source


def ways(id: str, question: str, explanation: str, *edits: Mapping[str, str]) -> list[Mistake]:
    """One mistake, written in ways that give different results. Any of them names it."""
    return [Mistake(id, question, explanation, way) for way in edits]


def known_mistakes(lab: str) -> list[Mistake]:
    return list(course.module(f"solutions.{lab}.mistakes").MISTAKES)
