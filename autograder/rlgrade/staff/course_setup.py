"""Applies the course file to this process: renamed labs, dropped questions and experiments."""

import re
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rlgrade import course
from rlgrade.authoring.skeleton import skeleton
from rlgrade.grading.fitting import dropped
from rlgrade.grading.key import load_lab, whole_lab
from rlgrade.sandbox import launcher
from rlgrade.settings import LabSettings
from rlgrade.staff import course_file
from rlgrade.staff.shipping import documents
from rlgrade.submission import Submission


def load(path: Path | None) -> None:
    course.follow(course_file.read(path))
    if course.settings().seed:
        launcher.hide((path or course.FILE).expanduser())
    for name, settings in course.settings().labs.items():
        script = documents.renamed(skeleton(documents.solution(whole_lab(name), settings)))
        if settings.title:  # it takes the place of the docstring's first line
            script = re.sub(r'\A"""[^"\n]*', f'"""{settings.title}.', script)
        _update_lab(name, replace(settings, skeleton=script))


def original(name: str, path: Path | None) -> str:
    """The kit's name for a lab. For commands that use the course's names, but no other setting."""
    return course.original(course_file.read(path).original(name))


def report_dropped_questions(name: str) -> None:
    settings, whole = course.settings().lab(name), whole_lab(name)
    removed, kept = dropped(whole, settings), load_lab(name).checks
    for question in whole.questions:
        lost = [check for check in question.checks if question.label(check) not in kept]
        if lost and question.id not in settings.drop:
            needs = [id for id in removed if any(id in check.needs for check in lost)]
            what = "is dropped too"
            if question.id not in removed:
                what = f"keeps its points, but loses {len(lost)} of {len(question.checks)} checks"
            _warn(f"{name}: {question.id} {what}, because it needs {', '.join(needs)}.")


def drop_experiments(name: str) -> None:
    """Finds the experiments that need dropped code, by trying each very briefly without it."""
    settings = course.settings().lab(name)
    whole = whole_lab(name)
    code = documents.solution(whole, settings)
    if code == documents.solution(whole, LabSettings()):
        return
    if not any(course.public_folder(name).glob("experiments*")):
        return
    from rlgrade.experiments.model import parts_of
    from rlgrade.experiments.running import run_parts

    work, rows = Submission.from_text(name, code), settings.dropped_rows.copy()
    with closing(run_parts(name, work, parts_of(name, ["all"]), runs=1, quick=True)) as results:
        for finished in results:
            part = finished.part.id
            if not finished.results:
                rows[part] = None
                _warn(f"{name}: experiment {part} is dropped, since it needs dropped code.")
            elif finished.problems:
                rows[part] = list(finished.problems)
                _warn(f"{name}: experiment {part} runs without {', '.join(finished.problems)}.")
    _update_lab(name, replace(settings, dropped_rows=rows))


def _update_lab(name: str, settings: LabSettings) -> None:
    labs = course.settings().labs | {course.original(name): settings}
    course.follow(replace(course.settings(), labs=labs))


def _warn(text: str) -> None:
    print(text, file=sys.stderr)
