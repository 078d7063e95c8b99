"""Runs the slow learning checks on a second core, while `check` goes through the exact ones."""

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
    """The public cases of these questions, with the seeds that they would have had in turn."""

    def __init__(self, session: Session, key: Key, questions: Sequence[Question]) -> None:
        self.session, self.key, self.questions = session, key, questions
        self.results: dict[str, Future[tuple[Verdict, Symptoms]]] = {
            question.label(check): Future() for question in questions for check in question.checks
        }
        self.thread = threading.Thread(target=self._work, daemon=True)
        self.thread.start()

    def _work(self) -> None:
        with closing(self.session):
            for question in self.questions:
                for check in question.checks:
                    runner = Runner(self.session, question.label(check), check, check.seconds)
                    if self.results[runner.label].set_running_or_notify_cancel():
                        found = runner.run_all(self.key.cases(question, check), diagnose=True)
                        self.results[runner.label].set_result(found)
                self.session.reset()

    def close(self) -> None:
        """Stop any check that is still running: it may be stuck in an endless loop."""
        for result in self.results.values():
            result.cancel()
        if (connection := self.session.connection) and not all(
            r.done() for r in self.results.values()
        ):
            with suppress(OSError):
                connection.host.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join()
