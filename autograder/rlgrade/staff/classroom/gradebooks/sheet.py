"""A CSV file as a platform or a spreadsheet saved it, which can be written back the same way."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rlgrade.errors import UserError

MAX_BYTES = 100_000_000
TITLE_ROWS = 20  # how far down the header is looked for
NUMBER = re.compile(r"\d+([.,]\d+)?")


@dataclass
class Sheet:
    rows: list[list[str]]
    top: int  # the index of the header among the rows
    delimiter: str
    newline: str
    bom: str

    @classmethod
    def read(cls, path: Path, is_header: Callable[[list[str], list[list[str]]], bool]) -> Sheet:
        """`is_header(row, rows below)` finds the header, and with it the delimiter."""
        try:
            if path.stat().st_size > MAX_BYTES:
                raise UserError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
            # Bytes that are not UTF-8 pass through unchanged, and ids are ASCII in any case.
            text = path.read_bytes().decode(errors="surrogateescape")
        except OSError as error:
            raise UserError(f"The gradebook {path} cannot be read: {error.strerror}.") from None
        if "\0" in text:
            raise UserError(f'{path} is a workbook or UTF-16 text. Save it as "CSV UTF-8".')
        bom = "\ufeff" * text.startswith("\ufeff")
        newline = next(iter(re.findall(r"\r\n?|\n", text[:100_000])), "\n")
        csv.field_size_limit(MAX_BYTES)  # a worksheet holds the text that students typed in
        found = []
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text[len(bom) :], newline=""), delimiter=delimiter))
            tops = (n for n, row in enumerate(rows[:TITLE_ROWS]) if is_header(row, rows[n + 1 :]))
            if (top := next(tops, None)) is not None:
                found.append(cls(rows, top, delimiter, newline, bom))
        if not found:
            raise UserError(
                f"{path} is neither a Canvas gradebook nor a Moodle grading worksheet: no header "
                "has a column such as ID, SID, Email or Identifier."
            )
        return max(found, key=lambda sheet: len(sheet.header))

    @property
    def header(self) -> list[str]:
        return self.rows[self.top]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def put(self, row: int, column: int, value: str) -> None:
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = value

    def number(self, row: int, column: int) -> float:
        """Refuses 1.000 and 1,000, which are one in some countries and a thousand in others."""
        cell = self.cell(row, column)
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

    def to_bytes(self) -> bytes:
        lines = []
        for row in self.rows:
            line = io.StringIO()
            # With this ending, a cell that holds either kind of line break is quoted.
            csv.writer(line, delimiter=self.delimiter, lineterminator="\r\n").writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + self.newline)
        return (self.bom + "".join(lines)).encode(errors="surrogateescape")
