"""Makes the mistakes that labs share in the code of one lab."""

from collections.abc import Callable
from dataclasses import replace
from types import ModuleType

from rlgrade.authoring.mistakes import Edits, Mistake, listed_in


def borrowed(
    module: ModuleType,
    question: str,
    block: Callable[..., Edits],
    skip: tuple[str, ...] = (),
    **ids: str,
) -> list[Mistake]:
    """All but those whose ids start with one of `skip`. `ids` gives some of them another id."""
    return [
        replace(shared, id=ids.get(shared.id, shared.id), edits=block(old, new))
        for shared in listed_in(module, question)
        for old, new in shared.edits.items()
        if not shared.id.startswith(skip)
    ]


def more_forms(mistakes: list[Mistake], **forms: Edits) -> list[Mistake]:
    """Another form of some of these mistakes, with the same explanation."""
    by_id = {mistake.id: mistake for mistake in mistakes}
    return [replace(by_id[id], edits=edits) for id, edits in forms.items()]
