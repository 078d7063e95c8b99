"""Runs one check's cases through its driver and its judge."""

import traceback
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rlgrade.checks.comparison import compare
from rlgrade.checks.data import excerpt, plain
from rlgrade.checks.model import Case, Check, Wrong
from rlgrade.checks.wording import show
from rlgrade.grading import lines
from rlgrade.grading.diagnosis import ENOUGH, Symptom, Symptoms
from rlgrade.results import Outcome, Verdict
from rlgrade.sandbox.session import Session

MAX_DETAIL = 3000
RECORDING = 2.0  # seconds. It stops itself after a few thousand lines


def seed_for(*labels: object) -> int:
    """Below 2^30, which leaves a driver room to count up from it."""
    return zlib.crc32(repr(labels).encode()) >> 2


@dataclass
class Trial:
    """One run of one case."""

    case: Case
    seed: int
    verdict: Verdict
    symptom: Symptom | None = None
    observation: int | None = None  # the first that was wrong
    mismatch: tuple[str, str] | None = None


@dataclass
class Runner:
    session: Session
    label: str  # the check's, as `question/check`
    check: Check
    seconds: float

    def run_all(
        self, cases: Sequence[Case], salt: str = "", diagnose: bool = False, explain: bool = True
    ) -> tuple[Verdict, Symptoms]:
        """The verdict on the first case that fails. To `diagnose`, it goes on to later ones."""
        trials: list[Trial] = []
        try:
            for number, case in enumerate(cases):
                trials.append(self.best_try(case, f"{self.label} {salt}".strip(), number))
                failed = [trial.symptom for trial in trials if trial.symptom]
                if failed and (not diagnose or failed[-1][0] is None or len(failed) == ENOUGH):
                    break
            first = next((trial for trial in trials if trial.symptom), trials[0])
            if explain and first.verdict.outcome not in (Outcome.PASSED, Outcome.NOT_STARTED):
                self.explain(first)
        except Exception:
            return Verdict(Outcome.GRADER_ERROR, traceback.format_exc()[-MAX_DETAIL:]), []
        return first.verdict, [trial.symptom for trial in trials]

    def best_try(self, case: Case, *labels: object) -> Trial:
        for attempt in range(self.check.tries):
            trial = self.run(case, seed_for(*labels, attempt))
            if trial.verdict.outcome is not Outcome.WRONG:
                break
        return trial

    def run(self, case: Case, seed: int) -> Trial:
        reply = self.session.run(self.label, case.packed, seed, self.seconds)
        if reply.outcome:
            verdict = Verdict(reply.outcome, reply.detail, reply.printed)
            return Trial(case, seed, verdict, [reply.symptom, 0.0, False])
        picture = ""
        if self.check.picture:
            with suppress(Wrong):
                picture = self.check.picture(reply.result, case)
        try:
            (self.check.judge or compare)(reply.result, case)
        except Wrong as wrong:
            verdict = Verdict(
                Outcome.WRONG, excerpt(str(wrong), MAX_DETAIL), reply.printed, picture
            )
            symptom = [plain(wrong.symptom), wrong.slack, wrong.faint]
            return Trial(case, seed, verdict, symptom, wrong.observation, wrong.mismatch)
        return Trial(case, seed, Verdict(Outcome.PASSED, picture=picture))

    def explain(self, trial: Trial) -> None:
        """Run the case again, recording the calls and the student's own lines."""
        verdict, story, inputs = trial.verdict, self.check.story, trial.case.inputs
        options = {"observations": trial.observation, "record": True}
        # Some endless loops give the tracer no lines, so it cannot stop them.
        seconds = min(self.seconds, 0.5) if verdict.outcome is Outcome.TIMED_OUT else RECORDING
        again = self.session.run(self.label, trial.case.packed, trial.seed, seconds, options)
        self.session.reset()  # the recording may have stopped the code half way
        verdict.lines = lines.chosen(
            self.session.lab, self.session.submission.main, again.lines, trial.mismatch
        )
        if isinstance(story, str):  # as lists, since NumPy prints a matrix over several lines
            text = story.format(**plain(inputs))
        elif story:
            text = story(**inputs)
        else:
            given = ", ".join(f"{name}={show(value)}" for name, value in inputs.items())
            text = "\n".join(again.story) or f"Your code was run on the case ({given})"
        verdict.story = excerpt(text, MAX_DETAIL)
