"""Lets `check` use a second core, which starts at the last question and works backwards."""

import socket
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing, suppress

from rlgrade.checks.model import Question
from rlgrade.grading.cases import Runner
from rlgrade.grading.diagnosis import Symptoms
from rlgrade.grading.key import Key
from rlgrade.results import Verdict
from rlgrade.sandbox.session import Session


class SecondCore:
    """Runs public cases until it meets the first core, with the seeds that that one would use."""

    def __init__(self, session: Session, key: Key, questions: Sequence[Question]) -> None:
        self.session, self.key, self.questions = session, key, questions
        self.results: dict[str, Future[tuple[Verdict, Symptoms]]] = {
            question.label(check): Future() for question in questions for check in question.checks
        }
        self.taken: dict[str, bool] = {}  # by question: True if this core reached it first
        self.thread = threading.Thread(target=self._work, daemon=True)
        self.thread.start()

    def has_taken(self, question: Question) -> bool:
        """If not, it now leaves that question to the caller."""
        return self.taken.setdefault(question.id, False)

    def _work(self) -> None:
        with closing(self.session):
            for question in reversed(self.questions):
                if not self.taken.setdefault(question.id, True):
                    return
                for check in question.checks:
                    runner = Runner(self.session, question.label(check), check, check.seconds)
                    if self.results[runner.label].set_running_or_notify_cancel():
                        found = runner.run_all(self.key.cases(question, check), diagnose=True)
                        self.results[runner.label].set_result(found)
                self.session.reset()

    def close(self) -> None:
        """Stop any check that is still running: it may be stuck in an endless loop."""
        running = [r for r in self.results.values() if not r.cancel() and not r.done()]
        if running and (connection := self.session.connection):
            with suppress(OSError):
                connection.host.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join()
