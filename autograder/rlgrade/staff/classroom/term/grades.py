"""A final grade, as lines that add up to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from rlgrade.checks.model import Lab
from rlgrade.lateness import Lateness
from rlgrade.staff.classroom.scoring.rows import EXCUSED, GRADED, PARTS, Row, number
from rlgrade.staff.classroom.term.decisions import Decision
from rlgrade.views.text import safe


@dataclass(frozen=True)
class Line:
    part: str  # one of PARTS
    label: str
    points: float
    comment: str = ""


@dataclass
class StudentDecisions:
    """One student's decisions and lateness."""

    decisions: list[tuple[Decision, float | None]] = field(
        default_factory=list
    )  # with their points
    lateness: Lateness = Lateness()
    warnings: list[str] = field(default_factory=list)
    needs_time: bool = False
    excused: bool = False


@dataclass
class Grade:
    row: Row  # with the final score
    lines: list[Line]
    maximum: float

    @property
    def is_plain(self) -> bool:
        """True if the grade is just the checks' score, so the feedback needs no extra lines."""
        return len(self.lines) == 2 and self.row.status != EXCUSED

    @property
    def headline(self) -> str:
        if self.row.score is None:
            return "Excused" if self.row.status == EXCUSED else "No grade yet"
        return f"Grade: {number(self.row.score)}/{number(self.maximum)}"

    @property
    def shown(self) -> list[Line]:
        return [line for line in self.lines if line.points or line.part != "carried_forward"]

    @property
    def text(self) -> str:
        if self.is_plain:
            return ""
        lines = [self.headline]
        for line in self.shown:
            lines.append(f"{number(line.points):>8}  {line.label}")
            lines += [f"{'':12}{words}" for words in line.comment.splitlines()]
        return safe("\n".join([*lines, "", ""]))


def final_grade(lab: Lab, row: Row, decided: StudentDecisions) -> Grade:
    given = {d.what: points for d, points in decided.decisions if points is not None}
    comments = {d.what: d.comment for d, _ in decided.decisions}
    carried = sum(row.carried.values())
    checks = sum(row.points.get(q.id) or 0 for q in lab.questions if not q.optional)
    lines = [Line("checks", "Checks", checks), Line("carried_forward", "Carried forward", carried)]

    def add(part: str, label: str, points: float, comment: str = "") -> None:
        lines.append(Line(part, label, round(points, 2) or 0.0, comment))  # never -0.0

    def total() -> float:
        return round(sum(line.points for line in lines), 2) or 0.0

    for question in lab.questions:
        id, earned = question.id, row.points.get(question.id) or 0
        if id in lab.bonus:
            add("bonus", f"Bonus: {id}", given.get(id, earned), comments.pop(id, ""))
        elif id in given and not question.optional:
            label = f"{id}: changed from {number(earned)} to {number(given[id])}"
            add("checks", label, given[id] - earned, comments.pop(id))
            if row.carried.get(id):
                add("carried_forward", f"{id}: no longer carried forward", -row.carried[id])
    for id, worth in lab.written.items():
        state = f"out of {number(worth)}" if id in given else "not marked yet"
        label = f"Written answer {id.removeprefix('written_')}, {state}"
        add("written", label, given.get(id, 0), comments.pop(id, ""))
    if decided.lateness.days:
        add("lateness", str(decided.lateness), -decided.lateness.cost(total(), lab.full_marks))
    elif decided.needs_time:
        add("lateness", "Lateness is not settled yet", 0)
    for decision, points in decided.decisions:
        if decision.what == "add":
            add("adjustments", "Adjustment", points or 0, decision.comment)
        elif decision.what == "score" and "score" in given:
            continue  # it comes last
        elif decision.comment and decision.what in comments:
            about = decision.more.get("group", "").partition("/")[0] or decision.what
            add("adjustments", f"Note ({about})", 0, decision.comment)
    if "score" in given:
        label = f"The staff set the grade to {number(given['score'])}"
        add("adjustments", label, given["score"] - total(), comments["score"])
    elif total() < 0:
        add("adjustments", "A grade is never below 0", -total())

    status, score = row.status, None if row.score is None else total()
    if decided.excused:
        status, score = EXCUSED, None
    elif "score" in given:
        status, score = GRADED, total()
    parts = {part: number(sum(x.points for x in lines if x.part == part)) for part in PARTS}
    if score is None:
        parts = {}
    parts |= {"days_late": str(decided.lateness.days), "slip_days": str(decided.lateness.slip_days)}
    if score is not None and "score" not in given:
        parts["unmarked"] = " ".join(id for id in lab.written if id not in given)
    row = replace(
        row,
        status=status,
        score=score,
        points={id: given.get(id, points) for id, points in row.points.items()},
        attention=[*row.attention, *decided.warnings],
        parts=parts,
        needs_time=decided.needs_time,
    )
    return Grade(row, lines, lab.full_marks)
