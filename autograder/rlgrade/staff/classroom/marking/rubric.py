"""What earns points in a written answer. A TA's changes are kept in the output folder."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.staff.classroom.storage.store import Store

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


@dataclass(frozen=True)
class Item:
    text: str  # empty once it is removed
    share: float  # of the question's points. Below 0, it takes points off


Items = dict[str, Item]  # one question's, by id
PLAIN: Items = {"right": Item("Right and complete", 1), "half": Item("Partly right", 0.5)}


def shipped(lab: str, question: str) -> Items:
    path = course.secret_folder(lab) / "rubric.toml"
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        listed = [Item(str(t["text"]), float(t["share"])) for t in tables.get(question, [])]
    except (ValueError, TypeError, KeyError) as error:
        raise UserError(f"{path}: each [[{question}]] needs a share and a text: {error}") from None
    return {f"item{n}": item for n, item in enumerate(listed, 1)} or dict(PLAIN)


def load(store: Store, question: str) -> Items:
    kept = store.load_data(f"rubric/{question}").get("items", {})
    return {id: Item(**item) for id, item in kept.items()} or shipped(store.lab, question)


def save(store: Store, question: str, items: Items) -> None:
    """Also done at the first mark, so that an update of the kit cannot change what it meant."""
    store.save_data(f"rubric/{question}", {"items": {id: asdict(x) for id, x in items.items()}})


def share(items: Items, used: Iterable[str]) -> float:
    return min(1, max(0, sum(items[id].share for id in used if id in items)))
