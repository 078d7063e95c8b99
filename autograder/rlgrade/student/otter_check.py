"""What the handout's Otter tests call, under `otter check` and in a notebook's check cells."""

import html
import re
from functools import lru_cache
from pathlib import Path

from IPython import get_ipython
from otter import Notebook

from rlgrade.grading import key
from rlgrade.grading.lines import skeleton_of
from rlgrade.results import Outcome, Report
from rlgrade.student import history
from rlgrade.student.public_checks import report_on
from rlgrade.submission import Submission, defined
from rlgrade.views import text


def check(lab: str, question_id: str, check_id: str) -> None:
    """Raise the check's feedback, unless it passes."""
    run = get_ipython().history_manager.input_hist_raw
    report = _report(lab, question_id, tuple(run))
    (question,) = (each for each in report.questions if each.id == question_id)
    (result,) = (each for each in question.checks if each.id == check_id)
    # Otter cannot skip. So an optional stub fails when it is asked for alone, and only then.
    ids = {each.id for each in key.load_lab(lab).questions}
    alone = ids.intersection(re.findall(r"\w+", run[-1])) == {question_id}
    if question.optional and question.outcome is Outcome.NOT_STARTED and not alone:
        return
    if not result.verdict.passed:
        feedback = text.safe("\n".join(["", text.check_feedback(result), *report.notes]))
        # In a notebook, Otter puts a message into the page as it is.
        raise AssertionError(html.escape(feedback, quote=False) if _is_live() else feedback)


def _is_live() -> bool:
    return not Notebook._grading_mode


@lru_cache(maxsize=1)  # a question's checks come in a row, and the history grows with every cell
def _report(lab: str, question: str, run: tuple[str, ...]) -> Report:
    return report_on(lab, _work(lab, list(run)), [question])


def _work(lab: str, run: list[str]) -> Submission:
    cells = history.students_own(run)
    if not _is_live():  # Otter has run a file, once and from its top
        return history.submission(lab, cells or [""])
    cells = history.current(cells)
    names = defined("\n".join(cells))
    if not names:  # a notebook that only tries the script out
        return Submission.from_file(Path(f"{lab}.py"))
    # A check may use given code from further down, in cells that have not been run yet.
    given = history.cells_of(skeleton_of(lab))
    reached = max((n for n, cell in enumerate(given) if defined(cell) & names), default=-1)
    return history.submission(lab, cells + given[reached + 1 :])
