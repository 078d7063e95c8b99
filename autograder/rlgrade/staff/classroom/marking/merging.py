"""Takes another TA's decisions and rubrics from their copy of the output folder."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.marking import rubric
from rlgrade.staff.classroom.marking.api import scale
from rlgrade.staff.classroom.marking.marks import Mark, Marks
from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.term import decisions
from rlgrade.staff.classroom.term.decisions import Decision, Key


@dataclass
class Merged:
    taken: int = 0
    conflicts: list[str] = field(default_factory=list)


def merge(lab: Lab, store: Store, other: Store, theirs_win: bool) -> Merged:
    """The other folder is only read."""
    ours, theirs = (Marks(s, [row.folder for row in s.earlier_rows()]) for s in (store, other))
    rows, merged = decisions.read(other.folder), Merged()
    written = course.written_questions(lab.name)
    with ours.lock:
        for question in written:
            old, items = rubric.load(store, question), rubric.load(other, question)
            new = _rubric(lab, question, old, items, theirs_win, merged)
            if new != old:
                ours.change_rubric(question, old, new, scale(lab, question))
        rubrics = {id: (rubric.load(other, id), rubric.load(store, id)) for id in written}
        names = {folder.identity: folder.name for folder in ours.folders}
        here = {folder.name: names.get(folder.identity) for folder in theirs.folders}
        now, changes, notes = ours.read(), {}, []
        counts = Counter(map(theirs.roster.key, rows))
        our_counts = Counter(map(ours.roster.key, decisions.read(store.folder)))
        for row in rows:
            their_key, mark = theirs.roster.key(row), replace(Mark.of(row), other="")
            name = here.get(their_key.student)
            key, where = their_key._replace(student=name or row.student), _where(row)
            if row.what in written:
                mark = mark.rescored(*rubrics[row.what], scale(lab, row.what))
            mine = now[key]
            their_text, our_text = _describe(lab, key, mark), _describe(lab, key, mine)
            if counts[their_key] > 1:
                if counts[their_key] != our_counts[key]:
                    merged.conflicts.append(f"{where} is there more than once. Copy it by hand.")
            elif (their_text == our_text and our_counts[key]) or not (
                their_text or row.what == "excused"
            ):
                continue
            elif not name:
                merged.conflicts.append(f"{where} names no student of this folder. Not taken.")
            elif not our_text or _only_adds(mine, mark):
                changes[key] = replace(mark, comment=mark.comment or mine.comment)
                notes.append(replace(row, student=name))
            elif not _only_adds(mark, mine):
                merged.conflicts.append(
                    f"{name}, {row.what}: {our_text} here, and {their_text} there."
                )
                changes[key] = (
                    replace(mark, other=our_text) if theirs_win else replace(mine, other=their_text)
                )
        # Copy the columns that the other TA added, too.
        decisions.put(store.folder, [_with_notes(row) for row in notes], ours.folders)
        ours.write(changes, ours.read() | {key: now[key] for key in changes})
        merged.taken = len(notes)
    return merged


def _where(row: Decision) -> str:
    return f"Their line {row.line} ({row.student}, {row.what})"


def _with_notes(row: Decision) -> Decision:
    titles = {"outof": "out_of"}
    more = {titles.get(title, title): text for title, text in row.more.items() if title and text}
    more.pop("othermark", None)
    return replace(row, more=more)


def _only_adds(less: Mark, more: Mark) -> bool:
    """True if `more` differs from `less` only by a value or a comment that `less` lacks."""
    same_value = (less.value, less.out_of) == (more.value, more.out_of) or not less.value
    return same_value and less.comment in ("", more.comment)


def _describe(lab: Lab, key: Key, mark: Mark) -> str:
    value = mark.value
    if key.what.startswith("written_"):
        value = number(mark.points(scale(lab, key.what)))
    return f'{value} "{mark.comment}"'.strip() if mark.comment else value


def _rubric(
    lab: Lab, id: str, ours: rubric.Items, theirs: rubric.Items, theirs_win: bool, merged: Merged
) -> rubric.Items:
    """Merge two rubrics. If only one side changed an item, that change is used."""
    shipped, items = rubric.shipped(lab.name, id), dict(ours)
    for name, item in theirs.items():
        if name not in ours or ours[name] == shipped.get(name):
            items[name] = item
        elif item not in (ours[name], shipped.get(name)):
            our_text, other = (f'{x.share:.0%} for "{x.text}"' for x in (ours[name], item))
            merged.conflicts.append(f"The rubric of {id}: {our_text} here, and {other} there.")
            if theirs_win:
                items[name] = item
    return items
