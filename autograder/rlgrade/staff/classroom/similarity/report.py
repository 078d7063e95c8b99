"""Writes `similar.csv` and `similar.html`."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.scoring.rows import Row, spreadsheet_safe
from rlgrade.staff.classroom.similarity import sources
from rlgrade.staff.classroom.similarity.functions import Function
from rlgrade.staff.classroom.similarity.pairs import Comparison, Pair, Program
from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.staff.classroom.storage.store import SIMILAR_PAGE, SIMILAR_TABLE, Store

MAX_SHOWN = 100  # pairs on the page. The table has them all
MAX_FUNCTIONS = 40  # shown for one pair
MAX_LINES = 150  # shown of one function
MAX_WIDTH = 300  # characters shown of one line


def write(lab: Lab, store: Store, rows: Sequence[Row], earlier: Sequence[Program]) -> int:
    """Returns the number of pairs. If nothing has changed, the last run's result is used."""
    programs = [*sources.of_class(store, rows), *sources.of_staff(lab.name), *earlier]
    method = [*Path(__file__).parent.glob("*.py"), *html.TEMPLATES.glob("*.*")]
    parts = [path.read_bytes() for path in sorted(method)]
    key = digest(parts + [ascii(each).encode() for each in [lab.name, lab.title, *programs]])
    count, table, page = store.load_data("similar").get(key) or compared(lab, programs)
    store.save_data("similar", {key: [count, table, page]})
    store.write_editable(store.folder, {SIMILAR_TABLE: table.encode(errors="replace")})
    store.write(store.folder / SIMILAR_PAGE, page)
    return count


def compared(lab: Lab, programs: Sequence[Program]) -> tuple[int, str, str]:
    """The number of pairs, the table and the page."""
    given = skeleton(reference(lab.name))
    comparison = Comparison(programs, given)
    pairs, table = comparison.pairs(), io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["a", "b", "similarity"])
    for pair in pairs:
        names = [spreadsheet_safe(programs[n].name) for n in _in_order(programs, pair)]
        writer.writerow([*names, f"{pair.similarity:.2f}"])
    given_lines = {line.strip() for line in given.split("\n")}
    shown = [_shown(comparison, pair, given_lines) for pair in pairs[:MAX_SHOWN]]
    page = html.render("similar.html", lab=lab, programs=programs, count=len(pairs), pairs=shown)
    return len(pairs), table.getvalue(), page


def _in_order(programs: Sequence[Program], pair: Pair) -> list[int]:
    """The class comes first. `reference` in column b is always the staff's, never a student."""
    a, b = sorted([pair.source, pair.other])
    return [b, a] if programs[b].in_class and programs[b].name == sources.REFERENCE else [a, b]


def _shown(comparison: Comparison, pair: Pair, given_lines: set[str]) -> dict[str, Any]:
    """Each function that counted, beside the other program's closest. The strongest come first."""
    source, other, programs = pair.source, pair.other, comparison.programs
    order = _in_order(programs, pair)
    functions = {n: comparison.functions(n) for n in order}
    evidence = {place: shared[other] for place, _, shared in comparison.matches(source)}
    counted = sorted((place for place in evidence if evidence[place]), key=lambda p: -evidence[p])
    sides = []
    for place in counted[:MAX_FUNCTIONS]:
        ours, theirs = comparison.features[source][place], comparison.features[other]
        closest = max(range(len(theirs)), key=lambda p: len(ours & theirs[p]))
        chosen = {source: functions[source][place], other: functions[other][closest]}
        shared = ours & theirs[closest]
        sides.append([_listing(programs[n], chosen[n], shared, given_lines) for n in order])
    return {
        "programs": [programs[n] for n in order],
        "similarity": pair.similarity,
        "functions": len(counted),
        "sides": sides,
        "mistakes": [
            (*mistake, len(comparison.makers[mistake]))
            for mistake in programs[source].mistakes
            if mistake in programs[other].mistakes
        ],
    }


def _listing(
    program: Program, function: Function, shared: set[int], given_lines: set[str]
) -> tuple[str, list[tuple[int, str, bool]]]:
    """Its file, and each line's number, text and mark. The skeleton's lines are left out."""
    label, text = program.code[function.piece]
    lines, head = text.split("\n"), function.statements[0]
    marked = {n for each in function.statements if each.features & shared for n in each.lines}
    numbers = [
        n
        for n in range(head.lines.start, min(function.statements[-1].lines.stop, len(lines)))
        if n == head.lines.start or n in marked or lines[n].strip() not in given_lines
    ]
    margin = " " * head.column
    return label, [
        (n + 1, lines[n].removeprefix(margin)[:MAX_WIDTH], n in marked) for n in numbers[:MAX_LINES]
    ]
