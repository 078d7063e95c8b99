"""Correct work that fails: the single-try failure rate of each check that depends on chance."""

import math
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from rlgrade.authoring.skeleton import correct_programs
from rlgrade.checks.model import Case, Check, Lab
from rlgrade.grading import key
from rlgrade.grading.cases import Runner, seed_for
from rlgrade.grading.grader import new_session, select
from rlgrade.results import Outcome
from rlgrade.staff.audit.common import Findings, Settings
from rlgrade.submission import Submission

TARGET = 1e-4  # the chance that a correct submission loses any point
CONFIDENCE = 0.95


@dataclass
class Tally:
    label: str
    check: Check
    cases: Sequence[Case]
    streams: int = 0
    misses: int = 0  # of the first try
    failures: list[str] = field(default_factory=list)  # of all tries

    @property
    def bound(self) -> float:
        """A bound on the chance of failing: the sum of p^tries is at most (the sum of p)^tries."""
        total = len(self.cases) * upper_limit(self.misses, self.streams)
        return min(1.0, total) ** self.check.tries

    def __str__(self) -> str:
        text = f"{self.label}: {self.misses} of {self.streams} first tries missed"
        if self.check.tries > 1:
            text += f"; {len(self.failures)} failed all {self.check.tries}; bound {self.bound:.1e}"
        return text


def audit(name: str, settings: Settings) -> Findings:
    lab, answers = key.load_lab(name), key.load(name, hidden=True)
    tallies = [
        Tally(question.label(check), check, cases)
        for question in select(lab, settings.questions or None)
        for check in question.checks
        for cases in [[*answers.cases(question, check), *answers.cases(question, check, True)]]
    ]
    # The learning checks take longest. They go first, so that no core waits at the end.
    longest_first = sorted(tallies, key=lambda tally: -tally.check.tries)
    settings.map(lambda tally: _measure(lab, tally, settings), longest_first)
    tallies = [tally for tally in tallies if tally.streams]
    # A check with one try accepts every legal result, or sets its own odds (judges.FALSE_ALARM).
    retried = [tally for tally in tallies if tally.check.tries > 1]
    bound = sum(tally.bound for tally in retried)
    faults = [f"{tally.label}: {tally.failures[0]}" for tally in tallies if tally.failures]
    if bound >= TARGET:
        faults.append(f"the bound, {bound:.1e}, is not under {TARGET:.0e}")
    return Findings(
        f"{len(tallies)} checks depend on chance: {sum(t.streams for t in tallies):,} streams, "
        f"{sum(t.misses for t in tallies)} first tries missed, "
        f"{sum(len(t.failures) for t in tallies)} failures; bound per submission {bound:.1e}",
        faults,
        [str(tally) for tally in tallies],
    )


def upper_limit(misses: int, runs: int) -> float:
    """The exact (Clopper and Pearson) upper confidence limit of a rate, by bisection."""
    low, high = 0.0, 1.0
    for _ in range(50):
        rate = (low + high) / 2
        chance = sum(
            math.exp(
                math.log(math.comb(runs, k)) + k * math.log(rate) + (runs - k) * math.log1p(-rate)
            )
            for k in range(misses + 1)
        )
        low, high = (rate, high) if chance > 1 - CONFIDENCE else (low, rate)
    return high


def _measure(lab: Lab, tally: Tally, settings: Settings) -> None:
    check = tally.check
    with ExitStack() as stack:
        runners, by_chance = {}, set(range(len(tally.cases))) if check.tries > 1 else set()
        for name, source in correct_programs(lab.name).items():
            session = new_session(lab, Submission.from_text(lab.name, source), confined=False)
            stack.enter_context(closing(session)).open()
            runner = Runner(session, tally.label, check, check.seconds)
            if runner.run(tally.cases[0], 0).verdict.outcome is not Outcome.NOT_STARTED:
                runners[name] = runner
                unknown = set(range(len(tally.cases))) - by_chance
                by_chance |= {n for n in unknown if _varies(runner, tally.cases[n])}
        wanted: float = settings.streams
        if check.tries > 1:  # a bound from retries needs many streams for each case
            wanted *= max(1, 0.3 * len(tally.cases))
        spent = dict.fromkeys(runners, 0.0)
        while by_chance and tally.streams < wanted:
            name = min(spent, key=spent.__getitem__)  # each program gets an equal share of time
            started = time.monotonic()
            for number in sorted(by_chance):
                _try(runners[name], name, tally.cases[number], tally, settings.seed)
            spent[name] += time.monotonic() - started
    if tally.streams:  # this part is long, so it shows its progress
        print(f"  {tally}", file=sys.stderr, flush=True)


def _varies(runner: Runner, case: Case) -> bool:
    run = runner.session.run
    first, second = (run(runner.label, case.packed, seed, runner.seconds) for seed in (1, 2))
    return repr(first.result) != repr(second.result)


def _try(runner: Runner, program: str, case: Case, tally: Tally, salt: int) -> None:
    tally.streams += 1
    for attempt in range(tally.check.tries):
        seed = seed_for("audit", salt, tally.label, tally.streams, attempt)
        verdict = runner.run(case, seed).verdict
        if verdict.passed:
            return
        tally.misses += attempt == 0
    tally.failures.append(f"{program} failed, with the seed {seed}: {verdict.detail}")
