"""Shows a lab's public checks as pytest items, named `LAB.py::question::check`."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from rlgrade import course
from rlgrade.checks.model import Check, Question
from rlgrade.errors import Ungradable
from rlgrade.grading import key
from rlgrade.results import Outcome, Report
from rlgrade.sandbox import launcher
from rlgrade.student import debugging
from rlgrade.student.public_checks import report_on
from rlgrade.submission import Submission
from rlgrade.views import text

(LAB,) = course.names()  # a handout carries one lab
REPORTS = pytest.StashKey[list[Report]]()


class CheckFailed(Exception):
    """Holds the feedback."""


class LabFile(pytest.File):
    """The student's work, which is never imported to be collected."""

    def collect(self) -> Iterator[pytest.Collector]:
        launcher.warm_up(course.checks_module(LAB))
        for question in key.load_lab(LAB).questions:
            yield QuestionChecks.from_parent(self, name=question.id, question=question)

    @cached_property
    def submission(self) -> Submission:
        return Submission.from_file(self.path)

    @cached_property
    def report(self) -> Report:
        """On all the selected questions at once, so that the file is loaded once."""
        asked = {item.question.id for item in self.session.items if isinstance(item, CheckItem)}
        report = report_on(LAB, self.submission, asked)
        self.config.stash.setdefault(REPORTS, []).append(report)
        return report


class QuestionChecks(pytest.Collector):
    def __init__(self, *, question: Question, **options: Any) -> None:
        super().__init__(**options)
        self.question = question

    def collect(self) -> Iterator[pytest.Item]:
        for check in self.question.checks:
            yield CheckItem.from_parent(self, name=check.id, question=self.question, check=check)


class CheckItem(pytest.Item):
    def __init__(self, *, question: Question, check: Check, **options: Any) -> None:
        super().__init__(**options)
        self.question, self.check = question, check

    def runtest(self) -> None:
        file = self.getparent(LabFile)
        assert file
        try:
            if file.report.problem:
                raise Ungradable(file.report.problem)
        except Ungradable as error:
            pytest.exit(text.safe(str(error)), pytest.ExitCode.TESTS_FAILED)
        (question,) = (each for each in file.report.questions if each.id == self.question.id)
        (result,) = (each for each in question.checks if each.id == self.check.id)
        if question.optional and question.outcome is Outcome.NOT_STARTED:
            pytest.skip("optional, and not started")
        post_mortem = self.config.getoption("usepdb") and not result.verdict.passed
        place = None
        if post_mortem or debugging.has_breakpoint(file.submission):
            place = debugging.replay(LAB, file.path, self.question, self.check)
        if not result.verdict.passed:
            feedback = f"{self.check.title}\n{text.check_feedback(result)}"
            raise CheckFailed(feedback).with_traceback(place)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, CheckFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.question.id}: {self.check.id}"


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    if not config.getoption("file_or_dir") and not (config.rootpath / f"{LAB}.py").exists():
        raise pytest.UsageError(
            f"There is no {LAB}.py in {config.rootpath}. Put it back, or give your file's path."
        )


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> Any:
    """Claim the lab file, or a script that is asked for by name, and leave the student's tests."""
    if module_path.name.startswith("test_"):
        return None
    return LabFile.from_parent(parent, path=module_path)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> LabFile | None:
    if parent.session.isinitpath(file_path):
        wanted = file_path.suffix == ".ipynb"  # a script has been claimed above
    else:
        wanted = file_path == parent.config.rootpath / f"{LAB}.py"
    return LabFile.from_parent(parent, path=file_path) if wanted else None


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    for report in config.stash.get(REPORTS, []):
        for line in [*report.notes, text.NOT_YOUR_GRADE]:
            terminalreporter.line(text.safe(line))
