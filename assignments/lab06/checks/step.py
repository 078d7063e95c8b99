"""`step`, against the true model. cells.py has the map."""

from dataclasses import replace
from typing import Any

from rlgrade.checks.environment import SURE
from rlgrade.checks.environment_judges import repeatable, require_states, unaliased
from rlgrade.checks.model import Case, Check, Question, Wrong, case

from ..drivers import world as drivers
from ..model import chances
from . import walks
from .cells import ACTION_NAMES, DOWN, LEFT, RIGHT, UP, at, built, name

NEEDS = ["world_reset"]
DRAWS = 2500  # a case may take its 4 seconds over this many. A usual world needs under 0.1 s


def trial(start: int, action: int, draws: int, goal: str = "C", wind: bool = False) -> Case:
    return case(goal=goal, wind=wind, start=start, action=action, draws=draws, expected="model")


def close_look(first: Case, resolution: float) -> Case:
    """The trial is repeated until no chance p can be off by `resolution` * sqrt(p * (1 - p))."""
    true = chances(*(first.inputs[key] for key in ("start", "action", "wind")))
    pairs = [(state, chance) for state, chance in enumerate(true) if chance]
    look = case(**first.inputs, chances=pairs, resolution=resolution, expected="model")
    most = (SURE / resolution) ** 2 + first.inputs["draws"]
    return replace(look, effort=round(most / DRAWS))


def judge(result: Any, case: Case) -> None:
    start, action, wind, draws = (case.inputs[key] for key in ("start", "action", "wind", "draws"))
    require_states(result, chances(start, action, wind), draws, "the next state", name)


def tell(goal: str, wind: bool, start: int, action: int, **_: Any) -> str:
    return f"{built(goal, wind)}: step({ACTION_NAMES[action]}) from {name(start)}"


def landing(id: str, title: str, cases: list[Case], weight: float) -> Check:
    return Check(id, title, drivers.landings, judge, tell, cases, weight, NEEDS, seconds=4)


def walking(id: str, title: str, judge: Any, cases: list[Case], weight: float) -> Check:
    return Check(id, title, drivers.walks, judge, walks.tell, cases, weight, NEEDS, seconds=4)


def judge_seed(result: Any, case: Case) -> None:
    try:
        repeatable(result, case)
    except Wrong as wrong:
        if wrong.symptom != "does not repeat":
            wrong.symptom = None  # many faults of the moves make all walks the same
        raise


SQUARE = [UP, RIGHT, DOWN, LEFT]

WORLD_STEP = Question(
    "world_step",
    "Take a step",
    32,
    [
        landing(
            "moves",
            "A move goes as intended with probability 0.9, and each other way with 0.1 / 3",
            [
                trial(at(3, 5), UP, 800),
                trial(at(9, 2), RIGHT, 800),
                trial(at(7, 9), DOWN, 800, goal="A"),
                close_look(trial(at(9, 6), LEFT, 2000), 0.03),  # tells 0.9 from 10 / 11
            ],
            weight=6,
        ),
        landing(
            "walls",
            "A move off the grid leaves the agent where it was",
            [
                trial(at(0, 4), UP, 400),
                trial(at(7, 11), RIGHT, 400),
                trial(at(11, 5), DOWN, 400),
                trial(at(8, 0), LEFT, 400),
                trial(at(11, 11), UP, 400),  # a slip can meet a wall too
            ],
            weight=4,
        ),
        landing(
            "wind",
            "After the move, the wind pushes one cell east half of the time",
            [
                close_look(trial(at(9, 4), UP, 1400, "A", True), 0.08),  # tells 1 / 2 from 6 / 11
                trial(at(4, 2), LEFT, 1400, "C", True),
                trial(at(7, 11), LEFT, 1000, "B", True),  # here the order of the two shows
                trial(at(3, 0), LEFT, 1400, "A", True),  # and here
                trial(at(5, 10), RIGHT, 1000, "A", True),  # the wind meets the wall
                trial(at(3, 9), UP, 1400, "B", True),  # it blows the agent off the goal
                trial(at(0, 6), UP, 1000, "A", True),  # and blows after a move into a wall
            ],
            weight=5,
        ),
        walking(
            "gusts",
            "The wind is drawn anew at every step",
            walks.judge_gusts,
            [walks.upwind("A", at(9, 1))],
            weight=1,
        ),
        walking(
            "walk",
            "From every cell, each step carries on from the last",
            walks.judge_walk,
            [walks.tour("B", False)],
            weight=2,
        ),
        walking(
            "rewards",
            "The final cell alone pays",
            walks.judge_rewards,
            [walks.tour("A", True), walks.tour("B", False, False), walks.tour("C", True, False)],
            weight=7,
        ),
        walking(
            "endings",
            "The goal terminates the episode, and nothing else ends it",
            walks.judge_endings,
            [
                walks.tour("A", False, False),
                walks.tour("B", True, False),
                walks.tour("C", False),
                case(goal="A", wind=False, starts=[at(9, 1)], actions=[LEFT], aims=[], length=1100),
            ],
            weight=4,
        ),
        Check(
            "seed",
            "A seed fixes the slips and the wind",
            drivers.seeded_steps,
            judge_seed,
            "PuddleWorld(wind={wind}): {episodes} walks from state {start}, after one seeded reset",
            [
                case(wind=False, start=at(7, 3), actions=SQUARE * 2, episodes=30),
                case(wind=True, start=at(7, 1), actions=SQUARE, episodes=30),
            ],
            weight=2,
            needs=NEEDS,
        ),
        Check(
            "observations",
            "An observation is never edited after it has been returned",
            drivers.kept_observations,
            unaliased,
            "The actions {actions} from state {start}, keeping every observation",
            [case(start=at(5, 5), actions=SQUARE)],
            needs=NEEDS,
        ),
    ],
)
