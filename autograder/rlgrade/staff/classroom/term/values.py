"""Reads points and times as people type them, and as spreadsheets write them again."""

import re
from collections.abc import Collection
from datetime import datetime

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.staff.course_file import parse_time


def points(cell: str) -> float:
    text = cell.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-").replace(" ", "")
    if not re.fullmatch(r"[-+]?(\d{1,4}([.,]\d*)?|[.,]\d+)", text):
        raise UserError(f"{cell!r} is not a number of points, such as 7.5 or -2.")
    return round(float(text.replace(",", ".")), 2)


def scaled(cell: str, out_of: str, worth: float) -> float:
    """A mark that says what it is out of keeps its share when the question's points change."""
    if not out_of:
        return points(cell)
    if points(out_of) <= 0 or points(cell) > points(out_of):
        raise UserError(f"{cell} out of {out_of} is not a valid mark. To give more, use add.")
    return round(points(cell) * worth / points(out_of), 2)


def time(cell: str, known: Collection[str] = ()) -> datetime:
    """If day and month could be swapped, prefer a time in `known`, which earlier runs read."""
    from dateutil import parser

    orders = [False, True]  # whether the day comes first
    if re.match(r"\d{4}", cell):
        orders = [False]
    elif re.match(r"\d+\.\d+\.", cell):
        orders = [True]
    try:
        # With two defaults, a missing year or day shows as a difference.
        first, *others = (
            {
                parser.parse(cell, default=default, dayfirst=order, tzinfos=_offset)
                for order in orders
            }
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        first, others = set(), []
    if others != [first]:
        raise UserError(f"{cell!r} is not a time. Write it as 2027-02-01 23:59, year first.")
    has_hour = re.search(r":|\d\s*[ap]m", cell, re.IGNORECASE)
    zone = course.settings().timezone
    readings = sorted(parse_time(each if has_hour else each.date(), zone) for each in first)
    readings = [each for each in readings if minute(each) in known] or readings
    if len(readings) > 1:
        early, late = (f"{each.day} {each:%B %Y}" for each in readings)
        raise UserError(
            f"{cell!r} may be {early} or {late}. Write it as {readings[0].isoformat()}, "
            "which spreadsheets leave alone."
        )
    return readings[0]


def minute(when: datetime) -> str:
    return when.isoformat(timespec="minutes")


def _offset(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:  # CST and IST each name several zones
        raise ValueError(name)
    return offset
