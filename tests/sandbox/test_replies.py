"""No reply from a worker, however malformed or large, crashes the trusted side or earns a point."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rlgrade.views.text import report_feedback
from support import graded

pytestmark = pytest.mark.needs("confinement")

# It writes to the worker's own socket, and then fails honestly.
FORGER = """
import gc, socket
(connection,) = [x for x in gc.get_objects() if isinstance(x, socket.socket) and x.fileno() > 0]
def forge(*args, **kwargs):
    connection.sendall(({reply}) + b"\\n")
    raise ValueError
blackjack_policy = forge
"""
KEYS = ["result", "outcome", "detail", "symptom", "printed", "ended", "runner", "loaded", "means"]
KEYS += ["skipped", "why", "running", "seconds", "score"]
WORDS = st.sampled_from(["passed", "grader_error", "wrong", "not_started", "blocked", "\ud800"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)
MESSAGES = (
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4).map(json.dumps).map(str.encode)
)
REPLIES = st.lists(MESSAGES | st.binary(max_size=30), max_size=3).map(b"\n".join).map(repr)


@settings(max_examples=25)
@given(REPLIES, st.booleans())
@example("b'x' * 10**8", False)
@example("b'{}\\n' * 10**7", False)
@example("""b'{"result": ' + b'[' * 10**5 + b']' * 10**5 + b'}'""", False)
@example("""b'{"result": ' + b'[' * 500 + b']' * 500 + b'}'""", False)
@example("""b'{"result": ' + b'9' * 10**5 + b'}'""", False)
@example("""b'{"result": ["' + b'x' * 10**6 + b'"' + b',0' * 10**5 + b']}'""", False)
@example("""b'{"printed": "spam"}\\n' * 10**5""", False)
@example("""b'{"outcome": "passed"}'""", False)
@example("""b'{"outcome": "grader_error"}'""", False)
@example("""b'{"loaded": 1}\\n{"runner": 0}'""", True)
@example("""b'{"seconds": Infinity, "running": 5}\\n{"seconds": NaN}'""", True)
def test_a_forged_reply_earns_nothing(reply, while_loading):
    source = FORGER.format(reply=reply) + "forge()\n" * while_loading
    report = graded("lab03", source, questions=["blackjack_policy"])
    assert report.score == 0
    assert len(report_feedback(report).encode()) < 100_000


def test_the_forger_does_reach_the_trusted_side():
    source = FORGER.format(reply="""b'{"outcome": "wrong", "detail": "forged"}'""")
    assert "forged" in report_feedback(graded("lab03", source, questions=["blackjack_policy"]))
