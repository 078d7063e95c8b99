"""A CSV file as a platform or a spreadsheet saved it, which can be written back the same way."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rlgrade.errors import UserError

MAX_BYTES = 100_000_000
TITLE_ROWS = 20  # how far down the header is looked for
NO_HEADER = (
    "is not a gradebook: it has no header with a column such as ID, SID, Email, Username or "
    "Identifier."
)
NUMBER = re.compile(r"\d+([.,]\d+)?")


def letters(text: str) -> str:
    """Its letters and digits in lower case, to compare titles that are typed in different ways."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def value_of(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


@dataclass
class Sheet:
    rows: list[list[str]]
    top: int  # the index of the header among the rows
    delimiter: str
    newline: str
    bom: str
    quotes_all: bool = False

    @classmethod
    def read(
        cls,
        path: Path,
        is_header: Callable[[list[str], list[list[str]]], bool],
        fault: str = NO_HEADER,
    ) -> Sheet:
        """`is_header(row, rows below)` finds the header, and with it the delimiter."""
        try:
            if path.stat().st_size > MAX_BYTES:
                raise UserError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
            # Bytes that are not UTF-8 pass through unchanged, and ids are ASCII in any case.
            text = path.read_bytes().decode(errors="surrogateescape")
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror}.") from None
        if "\0" in text:
            raise UserError(f'{path} is a workbook or UTF-16 text. Save it as "CSV UTF-8".')
        bom = "\ufeff" if text.startswith("\ufeff") else ""
        newline = next(iter(re.findall(r"\r\n?|\n", text[:100_000])), "\n")
        csv.field_size_limit(MAX_BYTES)  # a worksheet holds the text that students typed in
        found = []
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text[len(bom) :], newline=""), delimiter=delimiter))
            tops = (n for n, row in enumerate(rows[:TITLE_ROWS]) if is_header(row, rows[n + 1 :]))
            if (top := next(tops, None)) is not None:
                found.append(cls(rows, top, delimiter, newline, bom))
        if not found:
            raise UserError(f"{path} {fault}")
        return max(found, key=lambda sheet: len(sheet.header))

    @property
    def header(self) -> list[str]:
        return self.rows[self.top]

    @property
    def body(self) -> range:
        return range(self.top + 1, len(self.rows))

    def titled(self, *titles: str) -> list[int]:
        """The columns whose title has these `letters`."""
        return [n for n, cell in enumerate(self.header) if letters(cell) in titles]

    def cells(self, row: int, columns: list[int]) -> list[str]:
        """Exactly as they were read."""
        return [self.rows[row][n] if n < len(self.rows[row]) else "" for n in columns]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def put(self, row: int, column: int, value: str) -> None:
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = value

    def number(self, row: int, column: int, part: str = "") -> float:
        """The points possible in a cell, or in that part of it.

        Refuses 1.000 and 1,000, which are one in some countries and a thousand in others.
        """
        cell = part or self.cell(row, column)
        if grouped := re.fullmatch(r"(\d{1,3})([ .,\xa0])(\d{3})(?!\2)([.,]\d+)", cell):
            cell = grouped[1] + grouped[3] + grouped[4]
        if not NUMBER.fullmatch(cell) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            raise UserError(
                f"Row {row + 1} of the gradebook gives the points possible as {cell!r}. "
                "Write a plain number there, such as 100."
            )
        return float(cell.replace(",", "."))

    def has_decimal_commas(self) -> bool:
        cells = (cell.strip() for row in self.rows[self.top + 1 :] for cell in row)
        marks = [cell for cell in cells if re.fullmatch(r"\d+[.,]\d\d?", cell)]
        return 2 * sum("," in cell for cell in marks) > len(marks)

    def in_same_style(self, rows: list[list[str]]) -> bytes:
        quoting: Literal[0, 1] = csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL
        lines = []
        for row in rows:
            line = io.StringIO()
            # With this ending, a cell that holds either kind of line break is quoted.
            csv.writer(
                line, delimiter=self.delimiter, lineterminator="\r\n", quoting=quoting
            ).writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + self.newline)
        return (self.bom + "".join(lines)).encode(errors="surrogateescape")
