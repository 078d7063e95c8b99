"""The progress bar, and each part's table as it arrives."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich
from rich import box
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from rlgrade.experiments import record
from rlgrade.views.text import safe


def say(text: str, style: str = "") -> None:
    rich.get_console().print(Text(safe(text), style))


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    columns = "Runs", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    hidden = not rich.get_console().is_terminal
    with Progress(*columns, transient=True, refresh_per_second=4, disable=hidden) as bar:
        task = bar.add_task("")
        yield lambda done, total: bar.update(task, completed=done, total=total)


def show(name: str, part: record.Record, seconds: dict[str, float]) -> None:
    say(f"\n{name}: {part['title']}", "bold")
    for message in record.problem_messages(part):
        say(message, "red" if part["status"] == "failed" else "yellow")
    if not part["rows"]:
        return
    headings, *rows = record.table(part, seconds)
    needed = sum(max(8, *map(len, column)) + 2 for column in zip(*rows, strict=True))
    if needed > rich.get_console().width:  # each interval goes under its value
        rows = [[row[0], *(re.sub(" (?=[±(])", "\n", cell) for cell in row[1:])] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(width=min(16, max(len(row[0]) for row in rows)), overflow="fold")
    for title in headings[1:]:
        table.add_column(Text(title), justify="right", overflow="fold")
    for row in rows:
        texts, cells = list(map(Text, row)), record.cells(part, row[0])
        for text, cell in zip(texts[1:], cells, strict=False):
            if cell.get("far_outside"):
                text.append(" !").stylize("bold red")
        table.add_row(*texts, style="cyan" if row[0] in part["exact"] else "")
        if any("expected" in cell for cell in cells):
            ranges = [f"[{cell['expected']}]" if "expected" in cell else "" for cell in cells]
            table.add_row("", *map(Text, ranges), style="dim", end_section=True)
    rich.get_console().print(table)
    say(record.footnote(part), "dim")
    for warning in record.range_warnings(part):
        say(warning, "red")
