"""`train`, audited call by call on a scripted environment with an agent that only takes notes."""

from functools import partial
from itertools import pairwise
from typing import Any

from rlgrade.checks.judges import require_close
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import show

from ..drivers.loops import train
from ..drivers.standins import Episode
from .audit import (
    Move,
    Play,
    episode,
    played,
    replay,
    require_chosen,
    require_length,
    tell_episodes,
)


def tell(episodes: list[Episode], actions: list[int], first_seed: int | None = None) -> str:
    seed = "" if first_seed is None else f", seed={first_seed}"
    labels = [f"episode {number + 1}" for number in range(len(episodes))]
    story = f"train(env, agent, episodes={len(episodes)}{seed}) on a scripted environment"
    return story + tell_episodes(episodes, labels)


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
                require_next_action(move, following)


def require_next_action(move: Move, following: Move | None) -> None:
    passed = move.updates[0][4]
    start = f"after {move.where}, `update` got next_action={show(passed)}"
    if [move.next_state, passed] not in move.later:
        word = "none chosen" if following else "none chosen at the limit"
        if move.later[:1] == [[move.state, passed]]:
            word = "chosen for the old state"
        raise Wrong(f"{start}, which did not come from act({move.next_state})", word)
    if following and following.action != passed:
        word = "chosen again" if passed else "0 chosen again"
        if [following.state, following.action] not in following.offers:
            word = "not executed"
        raise Wrong(f"{start}, but then env.step got {show(following.action)}", word)


def judge_returns(result: Any, case: Case) -> None:
    whole_episodes(result, case)
    require_close(result["returned"], case.expected, "the returns")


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
audit = partial(Check, driver=train, story=tell, weight=2)

TRAIN = Question(
    "train",
    "The training loop",
    9,
    [
        audit(
            "updates",
            "Every step, the last included, goes to `update`",
            judge=judge_updates,
            cases=[scripted(episodes=[SHORT]), scripted(episodes=[LONGER, INSTANT, SHORT])],
        ),
        audit(
            "flags",
            "Either flag ends an episode, and `update` can tell which it was",
            judge=judge_flags,
            cases=[scripted(episodes=[TIMED_OUT, SHORT]), scripted(episodes=[JUST_IN_TIME, SHORT])],
        ),
        audit(
            "actions",
            "The next action that `update` is told of is the one that is executed",
            judge=judge_actions,
            cases=[
                scripted(episodes=[LONGER, SHORT]),
                scripted(episodes=[TIMED_OUT, SHORT]),
                with_zeros(episodes=[LONGER, SHORT]),
            ],
        ),
        audit(
            "returns",
            "`train` returns each episode's undiscounted return",
            judge=judge_returns,
            cases=[
                scripted(episodes=[SHORT, LONGER], expected=[1.5, -2.5]),
                scripted(episodes=[TIMED_OUT, INSTANT, SHORT], expected=[-1.75, 4, 1.5]),
                scripted(episodes=[MARATHON], expected=[300]),
            ],
        ),
        audit(
            "seed",
            "The seed goes to the first reset, and to no other",
            judge=judge_seeds,
            weight=1,
            cases=[
                scripted(episodes=[SHORT, INSTANT, SHORT], first_seed=7),
                scripted(episodes=[SHORT, INSTANT], first_seed=0),
                scripted(episodes=[SHORT, INSTANT]),
            ],
        ),
    ],
)
