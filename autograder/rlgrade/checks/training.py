"""The checks of a training loop in SARSA's shape, `train(env, agent, episodes, seed=None)`."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from rlgrade.checks import draw
from rlgrade.checks.comparison import agree, require_legal
from rlgrade.checks.loop_judges import Move, Play, played, replay, require_chosen, require_length
from rlgrade.checks.loops import Episode, earnings, episode, is_long, scripts, turns
from rlgrade.checks.model import TOLERANCE, Case, Judge, Question, Wrong, example
from rlgrade.checks.plans import Size
from rlgrade.checks.reading import show


def whole_episodes(result: Any, case: Case) -> list[Play]:
    plays = played(replay(result, case)[0], len(case.inputs["episodes"]))
    for play in plays:
        require_length(play)
    return plays


def only_update(move: Move) -> list[Any]:
    if len(move.updates) != 1:
        last = move.terminated or move.truncated
        raise Wrong(
            f"expected one call of `update` after {move.where}, got {len(move.updates)}",
            "last dropped" if last and not move.updates else None,
        )
    return move.updates[0]


def same(got: Any, want: float) -> bool:
    return agree(got, float(want), TOLERANCE * abs(float(want)))


def judge_updates(result: Any, case: Case) -> None:
    for play in whole_episodes(result, case):
        total = 0.0
        for move in play.moves:
            total += move.reward
            # What each argument should be, and what some known mistakes would make it.
            offered = move.later[0][1] if move.later else None
            arguments: dict[str, tuple[float, dict[str, Any]]] = {
                "state": (move.state, {"stuck": play.moves[0].state, "ahead": move.next_state}),
                "action": (move.action, {}),
                "reward": (move.reward, {"summed": total}),
                "next_state": (move.next_state, {"is the action": offered}),
            }
            for got, (name, (want, mistakes)) in zip(
                only_update(move), arguments.items(), strict=False
            ):
                if not (same(got, want) if name == "reward" else got == want):
                    words = [f"{name} {word}" for word, value in mistakes.items() if got == value]
                    raise Wrong(
                        f"after {move.where}, expected `update` to get {name}={show(want)}, "
                        f"got {show(got)}",
                        words[0] if words else None,
                    )


def judge_flags(result: Any, case: Case) -> None:
    for play in whole_episodes(result, case):
        for move in play.moves:
            got = only_update(move)[5:]
            want = [move.terminated, move.truncated]
            if got != want and not (move.terminated and got == [True, False]):
                raise Wrong(
                    f"after {move.where}, expected `update` to get terminated={want[0]} and "
                    f"truncated={want[1]}, got {show(got[0])} and {show(got[1])}",
                    [want, bool(got[0])],
                )


def judge_actions(result: Any, case: Case) -> None:
    for play in whole_episodes(result, case):
        for move, following in pairwise([*play.moves, None]):
            assert move is not None
            require_chosen(move, play, "`act`")
            if move.updates and not move.terminated:  # a missing update is another check's
                require_next_action(move, following, play)


def require_next_action(move: Move, following: Move | None, play: Play) -> None:
    passed = move.updates[0][4]
    start = f"after {move.where}, `update` got next_action={show(passed)}"
    if [move.next_state, passed] not in move.later:
        word = None
        if move.later[:1] == [[move.state, passed]]:
            word = "chosen for the old state"
        elif passed in (None, 0, move.action) and not isinstance(passed, bool):  # a placeholder
            word = "none chosen" if following else "none chosen at the limit"
        raise Wrong(f"{start}, which did not come from act({move.next_state})", word)
    if following and following.action != passed:
        word = "action stuck" if play.one_action else None
        if [following.state, following.action] in following.choices:
            word = "chosen again" if passed else "0 chosen again"
        raise Wrong(f"{start}, but then env.step got {show(following.action)}", word)


def judge_returns(result: Any, case: Case) -> None:
    if not is_long(case.inputs["episodes"]):
        whole_episodes(result, case)
    require_earned(
        result["returned"], list(map(earnings, case.inputs["episodes"])), case, "the returns"
    )


def require_earned(got: Any, want: Any, case: Case, name: str) -> None:
    """As near as single precision comes, given the size of the scripts' rewards."""
    scale = max(abs(reward) for script in case.inputs["episodes"] for reward in script["rewards"])
    tolerance = 10 * TOLERANCE * float(max(scale, np.abs(want).max()))
    require_legal(
        got, {"name": name, "legal": [np.asarray(want, float).tolist()], "tolerance": tolerance}
    )


def judge_seeds(result: Any, case: Case) -> None:
    whole_episodes(result, case)
    seed = case.inputs.get("first_seed")
    seeds = [play.seed for play in replay(result, case)[0]]
    want = [seed] + [None] * (len(seeds) - 1)
    if seeds != want:
        word = "none" if seeds == [None] * len(seeds) else None
        if seeds[0] is not None and None not in seeds:
            word = "the same again" if seeds == seeds[:1] * len(seeds) else "others too"
        raise Wrong(f"expected env.reset to get the seeds {show(want)}, got {show(seeds)}", word)


SHORT = episode([3, 5, 1], [2, -0.5])
TIMED_OUT = episode([6, 1, 0, 4], [1, -3, 0.25], "truncated")
EPISODES = Size(1, 9)
ANY_END = ("truncated", "terminated", "both")


def add_checks(question: Question, scenario: Callable[..., Any], **weights: float) -> None:
    """`scenario(lab, episodes, actions, used, first_seed=None)` returns what `logged` does."""

    def add(id: str, title: str, judge: Judge, *episodes: Episode, **options: Any) -> None:
        first = example(episodes=list(episodes), actions=[2, 1, 3])
        # Action 0 is taken for "no action" by some loops, which should cost just one check.
        usual = {"actions": turns(1), "used": draw.sometimes(), "count": 6}
        question.check(id, title, first, judge=judge, weight=weights[id], **usual | options)(
            scenario
        )

    add(
        "updates",
        "Every step, the last included, goes to `update`",
        judge_updates,
        SHORT,
        episodes=scripts(EPISODES, "terminated"),
        count=None,
    )
    add(
        "flags",
        "Either flag ends an episode, and `update` can tell which it was",
        judge_flags,
        TIMED_OUT,
        episodes=scripts(EPISODES, *ANY_END),
    )
    add(
        "actions",
        "The next action that `update` is told of is the one that is executed",
        judge_actions,
        SHORT,
        episodes=scripts(EPISODES, *ANY_END),
        actions=turns(0),
    )
    add(
        "returns",
        "`train` returns each episode's undiscounted return",
        judge_returns,
        SHORT,
        TIMED_OUT,
        episodes=scripts(Size(1, 120), "terminated", "truncated", longest=12_000),
        count=None,
    )
    add(
        "seed",
        "The seed goes to the first reset, and to no other",
        judge_seeds,
        SHORT,
        SHORT,
        episodes=scripts(Size(2, 9), "terminated"),
        first_seed=replace(draw.one_of(draw.seeds(), 0, None), usual=7),
    )
