"""Saves and loads each student's row, so that it survives runs that do not grade them."""

from __future__ import annotations

import csv
import json
from contextlib import suppress
from dataclasses import asdict, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from rlgrade.results import Outcome
from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.scoring.groups import Group
from rlgrade.staff.classroom.scoring.rows import GRADED, GRADER_ERROR, UNGRADABLE, Row
from rlgrade.staff.classroom.storage.student_folders import StudentFolder

NOT_GRADED = "Nothing could be graded. "  # how format 1's results.json begins a problem


def to_data(row: Row) -> dict[str, Any]:
    def values(item: Row | Entry, *left_out: str) -> dict[str, Any]:
        return {f.name: getattr(item, f.name) for f in fields(item) if f.name not in left_out}

    time = row.folder.entry.submitted
    return {
        "submitted": time.isoformat() if time else None,
        "student": asdict(row.folder.student),
        "entry": values(row.folder.entry, "students", "files", "submitted"),
        "row": values(row, "folder", "reused") | {"unnamed": list(map(asdict, row.unnamed))},
    }


def from_data(data: dict[str, Any], name: str, identity: str) -> Row:
    student = Student(**data["student"])
    time = datetime.fromisoformat(data["submitted"]) if data.get("submitted") else None
    entry = Entry(students=(student,), files=list, submitted=time, **data["entry"])
    values = data["row"] | {
        "outcomes": {id: Outcome(outcome) for id, outcome in data["row"]["outcomes"].items()},
        "mistakes": [tuple(mistake) for mistake in data["row"]["mistakes"]],
        "unnamed": [Group(**group) for group in data["row"].get("unnamed", [])],
    }
    return Row(StudentFolder(student, entry, name, identity), reused=False, **values)


def read_table(path: Path) -> dict[str, dict[str, str]]:
    """The lines of `grades.csv` by folder, or none if it was saved in another form."""
    with (
        suppress(OSError, ValueError, KeyError, csv.Error),
        path.open(encoding="utf-8-sig", newline="") as file,
    ):
        return {line["student"]: line for line in csv.DictReader(file, restval="")}
    return {}


def from_outputs(path: Path, identity: str, table: dict[str, dict[str, str]]) -> Row:
    """Rebuild a row from results.json and grades.csv. Format 1 stored no record of a student."""
    line = table.get(path.name) or table.get(f"'{path.name}", {})
    platform, _, who = identity.rpartition("/")[0].partition("/")
    name = line.get("name", path.name).removeprefix("'") if platform else who
    email = line.get("email", who if "@" in who and platform else "")
    student = Student(name, platform, "" if who in (name, email) else who, email)
    entry = Entry((student,), line.get("submission", ""), list, late=bool(line.get("late")))
    folder = StudentFolder(student, entry, path.name, identity)
    try:
        results = json.loads((path / "results.json").read_bytes())
        # Each question has two tests. The later one has its points.
        tests = {test["tags"][0]: test for test in results["tests"]}
        outcomes = {id: Outcome(test["extra_data"]["outcome"]) for id, test in tests.items()}
        points = {id: test["score"] for id, test in tests.items()}
        mistakes = [(id, m) for id, test in tests.items() for m in test["extra_data"]["mistakes"]]
        confinement, score = results["extra_data"]["confinement"], results["score"]
        output = results["output"]
    except (OSError, ValueError, LookupError, TypeError):
        why = "Their grading was never finished. Grade their work again."
        return Row(folder, GRADER_ERROR, None, {}, {}, [], [], why, [why], [], False, False)
    for id in (id for id, test in tests.items() if not test["max_score"]):
        with suppress(KeyError, ValueError):  # only the table has an optional question's points
            points[id] = float(line[id])
    status, problem = GRADED, ""
    if Outcome.GRADER_ERROR in outcomes.values():
        status, problem, score = GRADER_ERROR, "The grader failed. There is no score yet.", None
    elif output.startswith(NOT_GRADED):
        status, problem = UNGRADABLE, output.removeprefix(NOT_GRADED).partition("\n")[0]
    return Row(
        folder,
        status,
        score,
        points,
        outcomes,
        mistakes,
        confinement,
        problem,
        attention=[problem] if problem else [],
        documents=sorted(file.name for file in path.glob("by_hand/[!.]*") if file.is_file()),
        has_code=not problem,
        reused=False,
    )
