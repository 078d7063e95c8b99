"""A known mistake is a small named edit of the reference, with its explanation."""

from collections.abc import Mapping
from dataclasses import dataclass

from rlgrade import course
from rlgrade.errors import UserError


@dataclass(frozen=True)
class Mistake:
    """Listed in `MISTAKES` in `solutions/<lab>/mistakes`.

    One mistake can be written in ways that give different results. List each way under the
    same id: any of them names it.
    """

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


def known_mistakes(lab: str) -> list[Mistake]:
    return list(course.module(f"solutions.{lab}.mistakes").MISTAKES)
