"""The clock is a backstop: it must not catch a correct program that is merely slow."""

import subprocess
import sys

import pytest

from rlgrade import course
from rlgrade.authoring.skeleton import correct_programs
from rlgrade.machine import cores
from support import failures, graded

pytestmark = pytest.mark.slow

# Each call from the grader takes five times the processor time that it needs.
FIVE_TIMES_SLOWER = """
import functools as _functools, inspect as _inspect, time as _time
_inside = []
def _slowed(function):
    @_functools.wraps(function)
    def slow(*args, **kwargs):
        if _inside:
            return function(*args, **kwargs)
        _inside.append(_time.process_time())
        try:
            return function(*args, **kwargs)
        finally:
            until = 5 * _time.process_time() - 4 * _inside.pop()
            while _time.process_time() < until:
                pass
    return slow
for _name, _thing in list(globals().items()):
    if getattr(_thing, "__module__", None) == __name__ and _name[0] != "_":
        if _inspect.isfunction(_thing):
            globals()[_name] = _slowed(_thing)
        elif _inspect.isclass(_thing):
            for _key, _method in list(vars(_thing).items()):
                if _inspect.isfunction(_method):
                    setattr(_thing, _key, _slowed(_method))
"""


@pytest.fixture
def busy_machine():
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores())]
    yield
    for hog in hogs:
        hog.kill()
        hog.wait()


@pytest.mark.parametrize("lab", course.names())
def test_a_slow_program_on_a_busy_machine_gets_full_marks(lab, busy_machine):
    report = graded(lab, correct_programs(lab)["ordinary"] + FIVE_TIMES_SLOWER)
    assert (failures(report), report.notes) == ({}, [])
