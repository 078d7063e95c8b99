"""The spaces, and how an episode starts."""

from typing import Any

from rlgrade.checks.environment_judges import repeatable, require_states, same_spaces
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_list

from ..drivers import world as drivers
from ..model import facts
from .cells import at, name

SPACES = [["Discrete", 144], ["Discrete", 4]]


def judge_starts(result: Any, case: Case) -> None:
    chances = [0.25 * (letter == "S") for letter in "".join(facts("A")["grid"])]
    require_states(result, chances, case.inputs["draws"], "the first state", name)


def tell_starts(goal: str, draws: int, options: Any = None, before: Any = None) -> str:
    call = "reset()" if options is None else f"reset(options={options})"
    first = "" if before is None else f"reset(options={before}) once, and then "
    return f"{first}{call} {draws:,} times, on one PuddleWorld(goal={goal!r})"


def tell_seed(first_seed: int, episodes: int, start: int | None = None) -> str:
    options = "" if start is None else f", options={{'start': {start}}}"
    return f"reset(seed={first_seed}{options}), and reset() for the rest of {episodes} episodes"


def judge_chosen(result: Any, case: Case) -> None:
    asked = case.inputs["states"]
    found = as_list(result, "the first states", len(asked))
    missed = [state for state, got in zip(asked, found, strict=True) if got != state]
    if missed:
        raise Wrong(f"with start={missed[0]}, reset did not always return {missed[0]}", missed)


WORLD_RESET = Question(
    "world_reset",
    "Start an episode",
    10,
    [
        Check(
            "spaces",
            "There are 144 states and 4 actions",
            drivers.spaces,
            same_spaces,
            "PuddleWorld(goal={goal!r})",
            [case(goal="A", expected=SPACES)],
        ),
        Check(
            "starts",
            "An episode starts on one of the four S cells, uniformly",
            drivers.starts,
            judge_starts,
            tell_starts,
            [
                case(goal="A", draws=2000),
                case(goal="B", draws=400, options={}),
                case(goal="C", draws=400, before={"start": at(3, 4)}),
            ],
            weight=1.5,
        ),
        Check(
            "chosen_start",
            "The option `start` chooses where an episode starts",
            drivers.chosen_starts,
            judge_chosen,
            "reset(options={{'start': state}}), three times for each state in {states}",
            [case(goal="A", states=[at(3, 4), at(11, 11), at(6, 7)]), case(goal="B", states=[0])],
        ),
        Check(
            "seed",
            "A seed fixes the starts that follow it",
            drivers.seeded_starts,
            repeatable,
            tell_seed,
            [
                case(first_seed=7, episodes=30),
                case(first_seed=0, episodes=30),
                case(first_seed=7, episodes=30, start=at(5, 0)),
            ],
            weight=1.5,
        ),
    ],
)
