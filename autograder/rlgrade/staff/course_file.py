"""Reads course.toml. Each error message says where the problem is, and how to fix it."""

import keyword
import math
import re
import sys
from collections.abc import Collection
from datetime import date, datetime, time, timezone
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.grading.key import whole_lab
from rlgrade.settings import FULL_MARKS, Course, LabSettings, Late

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MAX_BYTES = 1_000_000
KINDS: dict[Any, str] = {
    str: "text in quotes",
    bool: "true or false, without quotes",
    int: "a whole number, 0 or more, without quotes",
    float: "a number, 0 or more, without quotes",
    list: 'a list, such as ["one", "two"]',
    dict: "a table",
}
TOP = {"seed": str, "timezone": str, "late": dict, "labs": dict}
LATE = {"percent_per_day": float, "grace_minutes": float, "max_days": int, "slip_days": int}
LAB = {
    **dict.fromkeys(["name", "title"], str),
    **dict.fromkeys(["drop", "bonus", "allow"], list),
    **dict.fromkeys(["carry_forward", "show_public_score"], bool),
    **dict.fromkeys(["due", "written"], object),
    "points": dict,
    "submissions_per_day": int,
}
# TOML wants seconds in a time, and people leave them out. So `parse_time` reads it, as text.
BARE_DUE = re.compile(r"(?m)^(\s*due\s*=\s*)(\d[^#\r\n]*)")


def read(path: Path | None = None) -> Course:
    """Read that file, or ./course.toml if there is one. Otherwise the default settings."""
    if path is None and not course.FILE.exists():
        return Course()
    path = (path or course.FILE).expanduser()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"It has more than {MAX_BYTES:,} bytes, so it cannot be a course file.")
        return _course(_parsed(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def parse_time(value: object, zone: str | None) -> datetime:
    """A time as people type it, with an offset. A bare date is the end of that day."""
    text = re.sub(r"\s*(Z|UTC)$", "+00:00", str(value).strip(), flags=re.IGNORECASE)
    text = re.sub(r"\s+([+-]\d\d):?(\d\d)$", r"\1:\2", text)
    try:
        if len(text) <= len("2027-02-01"):
            when = datetime.combine(date.fromisoformat(text), time(23, 59, 59))
        else:
            when = datetime.fromisoformat(re.sub(r"[ T]+(\d):", r" 0\1:", text, count=1))
    except ValueError:
        raise UserError(
            f"{str(value).strip()!r} is not a time. Write it as 2027-02-01 23:59, year first."
        ) from None
    if when.tzinfo:
        return when
    if not zone:
        raise UserError(
            f"{text} has no time zone. Add one at the top of the course file, such as "
            f'timezone = "America/New_York", or give an offset: {when.isoformat()}-05:00.'
        )
    offsets = {when.replace(tzinfo=ZoneInfo(zone), fold=fold).utcoffset() for fold in (0, 1)}
    if len(offsets) > 1:
        raise UserError(
            f"The clocks change at {text} in {zone}, so that time comes twice or not at all. "
            "Give its offset too, or choose another time."
        )
    # A fixed offset, since Python subtracts two times of one zone as if the clocks never changed.
    return when.replace(tzinfo=timezone(ZoneInfo(zone).utcoffset(when)))  # type: ignore[arg-type]


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(BARE_DUE.sub(r'\1"\2"', text))
    except RecursionError:
        raise UserError("Its brackets are nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
        advice = 'Each line is a [table] or `key = value`, with text in "quotes".'
        if re.search("[“”„‘’«»]", line):
            advice = 'It has curly quotes, as a word processor makes. Type straight ones: "'
        elif "\N{NO-BREAK SPACE}" in line:
            advice = "It has a no-break space, as a web page makes. Type its spaces again."
        raise UserError(f"{error}: {line[:200]!r}. {advice}") from None


def _course(data: dict[str, Any]) -> Course:
    _check_table(data, TOP, "the top of the file")
    _check_table(late := data.get("late", {}), LATE, "[late]")
    if late.get("percent_per_day", 0) > 100:
        raise UserError("percent_per_day cannot be more than 100.")
    if not data.get("seed", "absent").strip():
        raise UserError("The seed is empty. Give some secret text, or remove the line.")
    if (zone := data.get("timezone")) is not None:
        _check_known(zone, available_timezones(), "time zone")
    labs, taken = {}, set(course.originals())
    _check_table(data.get("labs", {}), dict.fromkeys(taken, dict), "[labs]", "lab")
    for name, table in data.get("labs", {}).items():
        try:
            labs[name] = _lab(name, table, zone)
        except UserError as error:
            raise UserError(f"in [labs.{name}]: {error}") from None
        if (new := labs[name].name.lower()) not in ("", name):
            if new in taken:
                raise UserError(
                    f"{name} cannot be called {new}: another lab has that name. Try hw1, hw2, ..."
                )
            taken.add(new)
    return Course(data.get("seed"), zone, Late(**late), labs)


def _lab(lab: str, table: dict[str, Any], zone: str | None) -> LabSettings:
    _check_table(table, LAB, "a lab")
    questions = {question.id: question for question in whole_lab(lab).questions}
    drop, points = table.get("drop", []), table.get("points", {})
    written = course.written_questions(lab)
    for id in [*drop, *table.get("bonus", []), *points]:
        _check_known(id, [*questions, *written], "question")
    _check_table(points, dict.fromkeys(points, float), "points")
    for id in table.get("bonus", []):
        if id in written or not questions[id].optional:
            raise UserError(f"{id} cannot be a bonus: only questions named extra_... can.")
    if both := set(drop) & {*points, *table.get("bonus", [])}:
        raise UserError(f"{min(both)} is dropped, and is also given points. Remove one of the two.")
    _check_name(table.get("name", lab))
    if re.search(r'\\|"""', table.get("title", "")):
        raise UserError("The title cannot have a backslash or triple quotes.")
    for library in table.get("allow", []):
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]*\s*==\s*\d[\w.+!]*", str(library), re.ASCII):
            raise UserError(f'Give {library!r} with its exact version, as in "pandas==2.3.3".')
        if re.match(r"(numpy|gymnasium)\s*=", library, re.IGNORECASE):
            raise UserError(f"Remove {library}: it is always allowed, in the kit's own version.")
    if table.get("submissions_per_day") == 0:
        raise UserError("submissions_per_day must be 1 or more. For no limit, remove the line.")
    listed = {id: points[id] for id in written if id in points}
    fitted = {
        "title": " ".join(table.get("title", "").split()),
        "due": parse_time(table["due"], zone) if "due" in table else None,
        "points": {id: worth for id, worth in points.items() if id not in written},
        "written": _written(table.get("written"), listed, [id for id in written if id not in drop]),
        "allow": ["".join(library.split()) for library in table.get("allow", [])],
    }
    return LabSettings(**{**table, **fitted})


def _written(given: Any, listed: dict[str, float], ids: list[str]) -> dict[str, float]:
    """`given` is a total, a list or a table. Unlisted questions share the rest."""
    if isinstance(given, list):
        if len(given) != len(ids):
            raise UserError(f"written lists {len(given)} numbers, for {len(ids)} questions.")
        given = dict(zip(ids, given, strict=True))
    if isinstance(given, dict):
        _check_table(given, dict.fromkeys(ids, float), "written", "question")
        given, listed = None, given | listed
    total = sum(listed.values()) if given is None else given
    _check_table({"written": total}, {"written": float}, "a lab")
    if total >= FULL_MARKS:
        raise UserError("written must be less than 100, to leave points for the code.")
    left, others = round(total - sum(listed.values()), 6), [id for id in ids if id not in listed]
    if left < 0 or (left and not others):
        raise UserError(f"The written questions' points do not add up to written = {total:g}.")
    points = listed | course.shared(left, dict.fromkeys(others, 1))
    return {id: points[id] for id in ids} if total else {}


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z]\w{0,39}", name, re.ASCII):
        raise UserError(
            f"The name {name!r} will be a Python file's, so it must be a letter and then up to 39 "
            'letters, digits or underscores, such as "hw2". The title may be any text.'
        )
    ours = {"numpy", "gymnasium", "rlgrade", "otter", "pytest", "tests", "conftest", "setup"}
    taken = {*ours, *sys.stdlib_module_names, *keyword.kwlist}
    if name.lower() in taken or name.lower().startswith("test_"):
        raise UserError(
            f"Python or one of its tools already uses the name {name!r}. Choose another."
        )


def _check_table(
    table: dict[str, Any], kinds: dict[str, Any], place: str, what: str = "setting"
) -> None:
    homes: dict[str, Any] = {
        "at the top, above every [table]": TOP,
        "under [late]": LATE,
        "under a lab": LAB,
    }
    for key, value in table.items():
        for home, keys in homes.items():
            if key in keys and key not in kinds:
                raise UserError(f"{key} belongs {home}.")
        _check_known(key, kinds, f"{what} for {place}" if what == "setting" else what)
        kind = kinds[key]
        if kind in (int, float):
            fits = type(value) in (int, kind) and 0 <= value < math.inf
        else:
            fits = isinstance(value, kind)
        if not fits:
            raise UserError(f"{key} must be {KINDS[kind]}.")


def _check_known(word: Any, known: Collection[str], what: str) -> None:
    if not isinstance(word, str) or word not in known:
        close = get_close_matches(str(word).lower(), known, n=1, cutoff=0.5)
        choices = f"Choose from: {', '.join(sorted(known)[:40])}."
        advice = f"Did you mean {close[0]}?" if close else choices
        raise UserError(f"{word!r} is not a {what}. {advice}")
