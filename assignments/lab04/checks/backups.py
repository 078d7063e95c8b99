"""The optimistic bound, and sweeps. worlds.py draws the models."""

from functools import partial

from rlgrade.checks.judges import close
from rlgrade.checks.model import Check, Question, case

from ..drivers.models import bounded, swept
from .worlds import COINS, DROP_OFF, HALF_OVER, RING, ROAD, go, teller

bound_check = partial(
    Check, driver=bounded, judge=close("V"), story="optimistic_bound({desc}, gamma={gamma})"
)

BOUND = Question(
    "bound",
    "An optimistic bound for a frozen lake",
    3,
    [
        bound_check(
            "distance",
            "A cell d moves from the goal gets gamma ** (d - 1), and the goal 0",
            cases=[
                case(desc=["SF", "FG"], gamma=0.8, expected=[0.8, 1, 1, 0]),
                case(
                    desc=["SFF", "FFF", "FFG"],
                    gamma=0.9,
                    expected=[0.729, 0.81, 0.9, 0.81, 0.9, 1, 0.9, 1, 0],
                ),
            ],
        ),
        bound_check(
            "holes",
            "A hole gets 0, and does not lengthen the distance of the cells behind it",
            cases=[
                case(desc=["SH", "FG"], gamma=0.8, expected=[0.8, 0, 1, 0]),
                case(
                    desc=["SFF", "FFH", "HFG"],
                    gamma=0.9,
                    expected=[0.729, 0.81, 0.9, 0.81, 0.9, 0, 0, 1, 0],
                ),
            ],
        ),
        bound_check(
            "maps",
            "The goal may be anywhere, on a map of any shape",
            cases=[
                case(
                    desc=["SFFF", "FFFG"],
                    gamma=0.8,
                    expected=[0.512, 0.64, 0.8, 1, 0.64, 0.8, 1, 0],
                ),
                case(desc=["FG", "SF"], gamma=0.8, expected=[1, 0, 0.8, 1]),
                case(desc=["SF", "GF", "FF"], gamma=0.9, expected=[1, 0.9, 0, 1, 1, 0.9]),
            ],
        ),
    ],
)

sweep_check = partial(Check, driver=swept, judge=close("V"), story=teller("sweep"))
backed_up = partial(case, gamma=0.8)

SWEEP = Question(
    "sweep",
    "A sweep of value iteration",
    4,
    [
        sweep_check(
            "backup",
            "A backup writes the value of the best action into V",
            cases=[
                backed_up(P=ROAD, V=[1, 5, 7, 0], states=[0], expected=[3, 5, 7, 0]),
                backed_up(P=ROAD, V=[9, 2, 7, 0], states=[0], expected=[2, 2, 7, 0]),
                backed_up(P=ROAD, V=[1, 5, -4, 0], states=[1], expected=[1, -3, -4, 0]),
                backed_up(P=[[go(0, 1), go(0, 2)]], V=[5], states=[0], expected=[6]),
                backed_up(P=[[go(0, 1), go(0, 2)]], V=[20], states=[0], expected=[18]),
            ],
        ),
        sweep_check(
            "outcomes",
            "Every outcome counts by its probability, even if its next state is repeated",
            cases=[
                backed_up(P=COINS, V=[1, 10, 0, 0], states=[0], expected=[13, 10, 0, 0]),
                backed_up(P=COINS, V=[1, 2, 0, 0], states=[1], expected=[1, 5, 0, 0]),
            ],
        ),
        sweep_check(
            "terminated",
            "An outcome that is terminated is worth its reward alone",
            cases=[
                backed_up(P=DROP_OFF, V=[2, 5, 0, 0], states=[0], expected=[6, 5, 0, 0]),
                backed_up(P=DROP_OFF, V=[2, 10, 0, 0], states=[0], expected=[9, 10, 0, 0]),
                backed_up(P=HALF_OVER, V=[1, 10], states=[0, 1], expected=[6, 5]),
            ],
        ),
        sweep_check(
            "order",
            "States are backed up in the order given, and each sees the backups before it",
            cases=[
                backed_up(P=ROAD, V=[1, 5, 7, 0], states=[2, 1, 0], expected=[3.8, 6, 10, 0]),
                backed_up(P=ROAD, V=[1, 5, 7, 0], states=[0, 1, 2], expected=[3, 3.6, 10, 0]),
                backed_up(P=RING, V=[0, 20], states=[0, 1, 0], expected=[6.2, 9]),
                backed_up(P=RING, V=[0, 20], states=[], expected=[0, 20]),
            ],
        ),
    ],
)
