"""The checks of a training loop in SARSA's shape, `train(env, agent, episodes, seed=None)`."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from rlgrade.checks.judges import require_close
from rlgrade.checks.loop_judges import (
    Move,
    Play,
    played,
    replay,
    require_chosen,
    require_length,
)
from rlgrade.checks.loops import Episode, earnings, episode
from rlgrade.checks.model import Case, Check, Wrong, case
from rlgrade.checks.reading import show


def tell(episodes: list[Episode], actions: list[int], first_seed: int | None = None) -> str:
    seed = "" if first_seed is None else f", seed={first_seed}"
    labels = [f"episode {number + 1}" for number in range(len(episodes))]
    story = f"train(env, agent, episodes={len(episodes)}{seed}) on a scripted environment"
    return story + str(labels) + str(episodes)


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
    return isinstance(got, int | float) and want - 1e-5 < got < want + 1e-5


def judge_updates(result: Any, case: Case) -> None:
    for play in whole_episodes(result, case):
        total = 0.0
        for move in play.moves:
            total += move.reward
            # What each argument should be, and what some known slips would make it.
            offered = move.later[0][1] if move.later else None
            arguments: dict[str, tuple[float, dict[str, Any]]] = {
                "state": (move.state, {"stuck": play.moves[0].state, "ahead": move.next_state}),
                "action": (move.action, {}),
                "reward": (move.reward, {"summed": total}),
                "next_state": (move.next_state, {"is the action": offered}),
            }
            for got, (name, (want, slips)) in zip(
                only_update(move), arguments.items(), strict=False
            ):
                if not (same(got, want) if name == "reward" else got == want):
                    words = [f"{name} {word}" for word, value in slips.items() if got == value]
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
        if [following.state, following.action] in following.offers:
            word = "chosen again" if passed else "0 chosen again"
        raise Wrong(f"{start}, but then env.step got {show(following.action)}", word)


def judge_returns(result: Any, case: Case) -> None:
    whole_episodes(result, case)
    require_close(result["returned"], list(map(earnings, case.inputs["episodes"])), "the returns")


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
LONGER = episode([4, 0, 2, 2, 7, 6], [-1, 0, 3.5, 1, -6])
INSTANT = episode([8, 9], [4])
TIMED_OUT = episode([6, 1, 0, 4], [1, -3, 0.25], "truncated")
JUST_IN_TIME = episode([2, 7, 9], [-2, 5], "both")
MARATHON = episode([1, 2, 3], [1, -0.5], length=1200)

# The agent takes these actions in turn. No two in a row are alike.
scripted = partial(case, actions=[2, 1, 3, 1, 2, 3])
with_zeros = partial(case, actions=[2, 0, 3, 0, 1, 0, 3])

AUDITS = {
    "updates": (
        "Every step, the last included, goes to `update`",
        judge_updates,
        [scripted(episodes=[SHORT]), scripted(episodes=[LONGER, INSTANT, SHORT])],
    ),
    "flags": (
        "Either flag ends an episode, and `update` can tell which it was",
        judge_flags,
        [scripted(episodes=[TIMED_OUT, SHORT]), scripted(episodes=[JUST_IN_TIME, SHORT])],
    ),
    "actions": (
        "The next action that `update` is told of is the one that is executed",
        judge_actions,
        [
            scripted(episodes=[LONGER, SHORT]),
            scripted(episodes=[TIMED_OUT, SHORT]),
            with_zeros(episodes=[LONGER, SHORT]),
        ],
    ),
    "returns": (
        "`train` returns each episode's undiscounted return",
        judge_returns,
        [
            scripted(episodes=[SHORT, LONGER]),
            scripted(episodes=[TIMED_OUT, INSTANT, SHORT]),
            scripted(episodes=[MARATHON]),
        ],
    ),
    "seed": (
        "The seed goes to the first reset, and to no other",
        judge_seeds,
        [
            scripted(episodes=[SHORT, INSTANT, SHORT], first_seed=7),
            scripted(episodes=[SHORT, INSTANT], first_seed=0),
            scripted(episodes=[SHORT, INSTANT]),
        ],
    ),
}


def training_checks(driver: Callable[..., Any], **weights: float) -> list[Check]:
    """Each of AUDITS, with its weight. `driver(lab, episodes, actions, first_seed=None)`."""
    return [
        Check(id, title, driver, judge, tell, cases, weights[id])
        for id, (title, judge, cases) in AUDITS.items()
    ]
