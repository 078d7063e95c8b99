"""One submission's time in the sandbox: load it, run cases on it, and survive whatever it does."""

import signal
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from rlgrade.checks.data import excerpt, plain
from rlgrade.errors import Ungradable
from rlgrade.results import Line, Outcome
from rlgrade.sandbox import launcher
from rlgrade.sandbox.connection import Connection, Stopped
from rlgrade.submission import Submission, code_of
from rlgrade.worker import confinement, loader
from rlgrade.worker.libraries import REFUSAL
from rlgrade.worker.parsing import SYNTAX_ERROR

LOAD_SECONDS = 60.0  # for the whole file, with every restart
MAX_ATTEMPTS = 50
MAX_NOTES = 200
MAX_REFUSED = 20
MAX_TEXT = 2000
STUDENT_OUTCOMES = (Outcome.WRONG, Outcome.NOT_STARTED, Outcome.CRASHED)


@dataclass
class Reply:
    """What one case gave: a result to judge, or an outcome that says why there is none."""

    result: Any = None
    outcome: Outcome | None = None
    detail: str = ""
    symptom: Any = None
    printed: str = ""
    story: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Session:
    def __init__(
        self,
        lab: str,
        submission: Submission,
        modules: list[str],
        confined: bool,
        libraries: Collection[str] = (),
    ) -> None:
        self.lab, self.submission, self.confined = lab, submission, confined
        self.modules = modules  # those that hold the checks
        self.libraries = sorted(libraries)  # that the course allows besides NumPy and Gymnasium
        self.notes: list[str] = []
        self.syntax_errors: list[str] = []
        self.refused: set[str] = set()  # modules whose absence failed a case
        self.means: list[str] = []
        self.spent = 0.0  # seconds of the submission's own time, so far
        self.skipped: dict[str, str] = {}
        self.connection: Connection | None = None
        self.runner: psutil.Process | None = None

    def open(self) -> None:
        """Load the submission, or raise Ungradable."""
        code_of(self.submission.main, self.submission.files[self.submission.main])
        self._load()
        # Never updated, so that a later load cannot carry anything hidden into a note.
        self.notes = loader.notes(self.skipped)
        self.syntax_errors = [
            f"{place}: {why.removeprefix(SYNTAX_ERROR)}"
            for place, why in self.skipped.items()
            if why.startswith(SYNTAX_ERROR)
        ]

    def close(self) -> None:
        self.reset()
        self._stop_host()

    def run(self, label: str, inputs: Any, seed: int, seconds: float, options: Any = None) -> Reply:
        """Run one case of a check. It shares a process with the cases since the last `reset`.

        The `options` are those of `drive`, and `record`, which asks for the story and the lines.
        """
        reply = Reply()
        try:
            connection, runner = self._ready()
        except (Stopped, Ungradable) as error:
            self._stop_host()
            return Reply(outcome=Outcome.CRASHED, detail=str(error))
        before = connection.spent
        try:
            connection.send(check=label, inputs=inputs, seed=seed, options=options or {})
            connection.allow(seconds)
            self._await_reply(connection, runner, reply)
        except Stopped as stop:
            reply.outcome, reply.detail = stop.outcome, str(stop)
            if stop.outcome is Outcome.TIMED_OUT:
                connection.ask_where(runner)
                reply.detail += f" ({seconds:g} s). Is there a loop that never ends?"
            if connection.place:
                reply.detail += f"\n  It was at {connection.place}"
        self.spent += connection.spent - before
        if reply.outcome in (Outcome.CRASHED, Outcome.TIMED_OUT):
            self.reset()
        return reply

    def reset(self) -> None:
        """End the runner, so that nothing it changed reaches the next case."""
        runner, self.runner = self.runner, None
        if runner and self.connection:
            try:
                with suppress(psutil.Error):
                    runner.kill()
                self._expect(self.connection, "ended")
                self.connection.inspect_scratch()
            except Stopped:
                self._stop_host()

    def _await_reply(self, connection: Connection, runner: psutil.Process, reply: Reply) -> None:
        for message in connection.messages(runner):
            if "printed" in message:
                reply.printed = (reply.printed + excerpt(message["printed"], MAX_TEXT))[:MAX_TEXT]
            elif isinstance(story := message.get("story"), list):
                reply.story = [excerpt(line, MAX_TEXT) for line in story[:50]]
                reply.lines = _lines(message.get("lines"))
            elif "result" in message:
                reply.result = plain(message["result"])
                return
            elif message.get("outcome") in STUDENT_OUTCOMES:
                reply.outcome = Outcome(message["outcome"])
                reply.detail = excerpt(message.get("detail"), MAX_TEXT)
                reply.symptom = plain(message.get("symptom"))
                if (refusal := REFUSAL.search(reply.detail)) and len(self.refused) < MAX_REFUSED:
                    self.refused.add(excerpt(refusal[1], 100))
                return
            elif "ended" in message:
                self.runner = None
                with suppress(psutil.Error):
                    runner.kill()  # the message may be forged
                how = "ended the whole program"
                if message["ended"] == -signal.SIGSEGV:
                    how = "crashed Python with a segmentation fault"
                raise Stopped(Outcome.CRASHED, f"your code {how}")

    def _ready(self) -> tuple[Connection, psutil.Process]:
        connection = self.connection or self._load()
        if not self.runner:
            connection.send(start=True)
            pid = self._expect(connection, "runner")["runner"]
            with suppress(psutil.Error, ValueError, OverflowError):
                # It is ours to kill only if it really is the host or its child.
                runner = psutil.Process(pid if isinstance(pid, int) else -1)
                if connection.host.pid in (runner.pid, runner.ppid()):
                    self.runner = runner
        if not self.runner:
            raise Stopped(Outcome.CRASHED, "your code interfered with the grader")
        return connection, self.runner

    def _expect(self, connection: Connection, key: str, seconds: float = 20.0) -> dict[str, Any]:
        connection.allow(seconds)
        before = connection.spent
        try:
            return next(message for message in connection.messages(self.host) if key in message)
        finally:
            self.spent += connection.spent - before

    def start_host(self, spent: float = 0.0) -> Connection:
        """A new host, confined and about to load. No submitted code has run in it yet.

        `spent` is the time that earlier attempts at this load have taken.
        """
        connection = self.connection = Connection(
            launcher.start(self.modules, self.confined), self.submission
        )
        self.host = psutil.Process(connection.host.pid)
        connection.send(
            lab=self.lab,
            modules=self.modules,
            confined=self.confined,
            folder=str(connection.folder),
            main=self.submission.main,
            libraries=self.libraries,
            skipped=self.skipped,
            spent=spent,
            hidden=sorted(launcher.hidden),
        )
        try:
            hello = self._expect(connection, "means", LOAD_SECONDS)
        except Stopped as stop:
            raise RuntimeError(f"the worker did not start: {stop.outcome.value}") from stop
        self.means = hello["means"]
        self.host = psutil.Process(hello["pid"])  # on Windows, a launcher stands in between
        return connection

    def _load(self) -> Connection:
        """Start hosts until one gets through the file, each skipping what stopped the last."""
        started, deadline = self.spent, self.spent + LOAD_SECONDS
        for _ in range(MAX_ATTEMPTS):
            connection, place = self.start_host(self.spent - started), None
            if self.confined and not self.means:
                raise RuntimeError(confinement.ADVICE)
            connection.allow(loader.IMPORT_SECONDS)
            try:
                connection.send(load=True)
                for message in connection.messages(self.host):
                    if "loaded" in message:
                        return connection
                    if "skipped" in message and len(self.skipped) < MAX_NOTES:
                        skipped = excerpt(message["skipped"], 200)
                        self.skipped[skipped] = excerpt(message.get("why"), 400)
                    if isinstance(seconds := message.get("seconds"), float) and seconds > 0:
                        # A little longer than the loader's own limit, which needs no restart.
                        connection.allow(
                            min(min(seconds, 20) + 1, deadline - self.spent - connection.spent)
                        )
                        place = excerpt(message.get("running"), 200)
            except Stopped as stop:
                why = loader.TOO_LONG if stop.outcome is Outcome.TIMED_OUT else str(stop)
                self._stop_host()
                if (
                    place is None
                    or place in self.skipped
                    or self.spent + connection.spent > deadline
                ):
                    break
                self.skipped[place] = why
            finally:
                self.spent += connection.spent
        raise Ungradable(f"{self.submission.main} could not be loaded: {why}")

    def _stop_host(self) -> None:
        connection, self.connection, self.runner = self.connection, None, None
        if connection:
            connection.close()


def _lines(sent: Any) -> list[Line]:
    found = []
    for line in sent[:MAX_NOTES] if isinstance(sent, list) else ():
        match line:
            case [str(file), int(number), *texts] if len(texts) == 3 and 0 < number < 10**7:
                function, code, values = (excerpt(text, 300) for text in texts)
                found.append(Line(excerpt(file, 200), number, function, code, values))
    return found


def can_confine() -> bool:
    """Start an empty host, to see whether this system can confine it."""
    session = Session("nothing", Submission.from_text("nothing", ""), [], confined=True)
    try:
        session.start_host()
    finally:
        session.close()
    return bool(session.means)
