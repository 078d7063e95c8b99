"""`evaluate`, audited call by call on a scripted environment where each seed has its episode."""

from functools import partial
from typing import Any

from rlgrade.checks.judges import require_close
from rlgrade.checks.loop_judges import played, replay, require_chosen, require_length, tell_episodes
from rlgrade.checks.loops import Episode, episode
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import show

from ..drivers.loops import evaluate


def tell(episodes: list[Episode], actions: list[int], seeds: list[int], **options: int) -> str:
    limit = "".join(f", {name}={value}" for name, value in options.items())
    story = f"evaluate(env, policy, seeds={seeds}{limit}) on a scripted environment"
    return story + tell_episodes(episodes, [f"seed {seed}" for seed in seeds])


def judge(result: Any, case: Case) -> None:
    resets, returned = replay(result, case)
    want = case.inputs["seeds"]
    plays = played(resets, len(want))
    seeds = [play.seed for play in plays]
    if any(seeds.count(seed) != want.count(seed) for seed in want):
        word = "unseeded" if None in seeds else None
        word = "counted" if seeds == list(range(len(want))) else word
        raise Wrong(f"expected episodes reset with the seeds {want}, got {show(seeds)}", word)
    for play in plays:
        require_length(play, case.inputs.get("max_steps", 1000))
        for move in play.moves:
            require_chosen(move, play, "the policy")
    require_close(returned, case.expected, "the mean return")


SHORT = episode([3, 5, 1], [2, -0.5])
LONGER = episode([4, 0, 2, 2, 7], [-1, 0, 3.5, 5])
INSTANT = episode([8, 9], [4])
TIMED_OUT = episode([6, 1, 0, 4], [1, -6.25, 1.75], "truncated")
ENDLESS = episode([1, 2, 3], [-1, -3], "never")

scripted = partial(case, actions=[2, 0, 3, 1])
audit = partial(Check, driver=evaluate, judge=judge, story=tell)

EVALUATE = Question(
    "evaluate",
    "Evaluate a policy by playing it",
    4,
    [
        audit(
            "mean",
            "One episode is played for each seed, and their returns are averaged",
            weight=2,
            cases=[
                scripted(seeds=[11, 4], episodes=[SHORT, LONGER], expected=4.5),
                scripted(seeds=[8, 0, 5], episodes=[LONGER, SHORT, SHORT], expected=3.5),
                scripted(seeds=[5, 2, 5], episodes=[INSTANT, SHORT, INSTANT], expected=9.5 / 3),
            ],
        ),
        audit(
            "truncated",
            "A truncated episode ends there, and counts",
            cases=[scripted(seeds=[3, 9], episodes=[TIMED_OUT, SHORT], expected=-1)],
        ),
        audit(
            "max_steps",
            "An episode is cut short after `max_steps` steps, and counts",
            cases=[
                scripted(seeds=[6], episodes=[ENDLESS], max_steps=3, expected=-5),
                scripted(
                    seeds=[2, 7, 1], episodes=[ENDLESS, SHORT, ENDLESS], max_steps=5, expected=-5.5
                ),
                scripted(seeds=[6], episodes=[ENDLESS], expected=-2000),
            ],
        ),
    ],
)
