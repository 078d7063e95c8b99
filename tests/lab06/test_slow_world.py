"""A close look at a world's chances is counted in draws, so its time limit must allow for them."""

import pytest

from support import CHECKOUT, failures, graded, inserted

ORDINARY = (CHECKOUT / "solutions/lab06/alternates/ordinary.py").read_text("utf-8")


@pytest.mark.slow
def test_a_correct_world_that_takes_half_a_millisecond_a_step_loses_nothing():
    wait = "until = time.process_time() + 0.0005\n        while time.process_time() < until: pass"
    source, _ = inserted("import time\n" + ORDINARY, "PuddleWorld.step", wait)
    assert failures(graded("lab06", source, questions=["world_step"], hidden=False)) == {}
