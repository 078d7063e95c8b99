"""Fits a lab to a course's settings."""

from dataclasses import replace

from rlgrade import course
from rlgrade.checks.model import Lab, Question
from rlgrade.errors import UserError
from rlgrade.settings import FULL_MARKS, LabSettings


def fitted(lab: Lab, settings: LabSettings) -> Lab:
    if settings == LabSettings():
        return lab
    questions = _kept(lab, settings.drop)
    points = {q.id: settings.points.get(q.id, q.points) for q in questions}
    required = {q.id: points[q.id] for q in questions if not q.optional}
    if not any(required.values()):
        raise UserError(f"The course file leaves {lab.name} with no coded question to earn points.")
    points |= course.shared(FULL_MARKS - sum(settings.written.values()), required)
    return replace(
        lab,
        name=settings.name or lab.name,
        title=settings.title or lab.title,
        questions=[replace(question, points=points[question.id]) for question in questions],
        carry_forward=settings.carry_forward,
        bonus=[id for id in settings.bonus if id in points],
        written=settings.written,
    )


def dropped(lab: Lab, settings: LabSettings) -> list[str]:
    """The ids of the dropped questions, including those that have no check left."""
    kept = {question.id for question in _kept(lab, settings.drop)}
    return [question.id for question in lab.questions if question.id not in kept]


def _kept(lab: Lab, drop: list[str]) -> list[Question]:
    """Remove each check that needs a dropped question, and each question with no check left."""
    gone, kept = set(drop), []
    for question in lab.questions:
        checks = [check for check in question.checks if gone.isdisjoint(check.needs)]
        if checks and question.id not in gone:
            kept.append(replace(question, checks=checks))
        else:
            gone.add(question.id)
    return kept
