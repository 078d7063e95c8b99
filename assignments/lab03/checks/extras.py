"""The optional questions: Monte Carlo with exploring starts, and the book's example 6.7."""

from statistics import NormalDist
from typing import Any

import numpy as np

from rlgrade.checks.environment_judges import follows, repeatable, require_spread, same_spaces
from rlgrade.checks.judges import require_frequencies
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices, as_list, show
from rlgrade.worlds import blackjack

from ..drivers import extras


def judge_hands(result: Any, case: Case) -> None:
    want = np.array(case.inputs["states"] * case.inputs["rounds"])
    got = as_array(result, (len(want), 4), "the hands")
    wrong = np.flatnonzero((got[:, :3] != want).any(axis=1))
    if len(wrong):
        word = None
        if (got[:, 1] != want[:, 1]).any() and (got[:, 0] != want[:, 0]).any():
            word = "nothing set"
        elif (want[wrong, ::2] == [21, 0]).all():
            word = "hard 21"
        asked, seen = show(want[wrong[0]]), show(got[wrong[0], :3])
        raise Wrong(f"expected [player_sum, dealer_card, usable_ace] = {asked}, got {seen}", word)
    hidden = np.bincount(as_indices(got[:, 3] - 1, (None,), 10, "a card, less 1,"), minlength=10)
    if hidden.max() == len(want):
        raise Wrong(f"the dealer's face-down card was always {got[0, 3]:g}", "fixed card")
    chances = list(blackjack.CARDS.values())
    require_frequencies(hidden, chances, len(want), "the dealer's face-down cards, ace to 10,")


def judge_starts(result: Any, case: Case) -> None:
    games = case.inputs["episodes"]
    pairs = as_indices(result, (games, 2), blackjack.N_STATES, "each game's first state and action")
    parts = [*np.unravel_index(pairs[:, 0], blackjack.SHAPE), pairs[:, 1]]
    names = ["player_sum", "dealer_card", "usable_ace", "first action"]
    ranges = [range(12, 22), range(1, 11), range(2), range(2)]
    for name, values, legal in zip(names, parts, ranges, strict=True):
        if stray := set(values.tolist()) - set(legal):
            raise Wrong(f"a game started with {name} = {min(stray)}")
        if missing := set(legal) - set(values.tolist()):
            raise Wrong(f"no game started with {name} = {min(missing)}", f"missing {name}")
        counts = np.bincount(values)[legal.start :]
        require_frequencies(counts, [1 / len(legal)] * len(legal), games, f"each {name}")
    # Of 400 pairs, 800 fair draws meet 346, give or take 6. Parts that hang together meet fewer.
    if (seen := len(np.unique(pairs, axis=0))) < 300:
        raise Wrong(f"expected most of the 400 pairs to start a game, but only {seen} did")


def judge_games(result: Any, case: Case) -> None:
    log = [call for call in as_list(result, "the log") if as_list(call, "a call")]
    seeds = [call[1:] for call in log if call[0] == "reset"]
    if seeds[:1] != [[case.inputs["first_seed"]]] or any(seed != [None] for seed in seeds[1:]):
        raise Wrong(f"only the first reset should get the seed, but they got {show(seeds)}")
    moves = [at for at, call in enumerate(log) if call[0] == "step"]
    ended, over = 0, True
    choices: list[Any] = []
    for at, until in zip(moves, [*moves[1:], len(log)], strict=False):
        state, action, reward, next_state, ends = as_list(log[at][1:], "a step", 5)
        if not over and ["act", state, action] not in choices:
            word = None if any(call[0] == "act" for call in choices) else "never asked"
            raise Wrong(
                f"the action in state {show(state)} did not come from act({show(state)})", word
            )
        choices, over = log[at:until], bool(ends)
        got = [call[1:5] + call[6:] for call in choices if call[0] == "update"]
        want = [state, action, reward, next_state, over, False]
        if got != [want]:
            raise Wrong(
                f"expected one update with (state, action, reward, next_state, terminated, "
                f"truncated) = {show(want)}, got {show(got)}"
            )
        ended += over
    if ended != case.inputs["episodes"]:
        raise Wrong(f"expected {case.inputs['episodes']} whole games, got {ended}")


EXPLORING_STARTS = Question(
    "extra_exploring_starts",
    "Monte Carlo with exploring starts",
    5,
    [
        Check(
            "hands",
            "`set_hands` makes each state, and leaves the face-down card to chance",
            extras.hands,
            judge_hands,
            "set_hands after a reset, {rounds} times for each of the states",
            [case(states=blackjack.DECISIONS, rounds=5)],
            weight=2,
        ),
        Check(
            "starts",
            "All 400 pairs are equally likely to start a game",
            extras.starts,
            judge_starts,
            "exploring_starts(env, agent, episodes={episodes}), with an agent that always sticks",
            [case(episodes=1000)],
            weight=2,
        ),
        Check(
            "games",
            "The agent plays on from there, and hears of every step",
            extras.games,
            judge_games,
            "exploring_starts(env, agent, episodes={episodes}, seed={first_seed})",
            [case(episodes=200, actions=[1, 1, 0], first_seed=seed) for seed in (7, 0)],
        ),
    ],
)

#           any action: N(-0.1, 1)          even: 0          odd: 0
#   (END) <------------------------ [ B ] <--------- [ A ] ---------> (END)
LEFT, RIGHT, ONWARD = [1, 0, False, False], [2, 0, True, False], [2, None, True, False]
PRIZE = NormalDist(-0.1, 1)


def judge_walk(result: Any, case: Case) -> None:
    (start,) = as_fields(result, "start")
    if start != 0:
        raise Wrong(f"expected `reset` to give the state 0, got {show(start)}")
    follows(result, case)


def judge_prizes(result: Any, case: Case) -> None:
    draws = case.inputs["draws"]
    rewards = as_array(result, (draws,), "the rewards")
    error = draws**-0.5
    if abs(rewards.mean() - PRIZE.mean) > 6.2 * error:  # by chance, under once in 10^9
        mean = rewards.mean()
        raise Wrong(f"expected a mean reward near -0.1, got {mean:.3f}", mean, slack=5 * error)
    edges = [PRIZE.inv_cdf(share) for share in (0.1, 0.3, 0.7, 0.9)]
    require_spread(rewards, edges, [0.1, 0.2, 0.4, 0.2, 0.1], draws, "the rewards")


MAXIMIZATION_BIAS = Question(
    "extra_maximization_bias",
    "The maximization bias example, as an environment",
    5,
    [
        Check(
            "spaces",
            "It declares its spaces, and passes Gymnasium's check_env",
            extras.declared,
            same_spaces,
            "MaximizationBias()",
            [case(expected=[["Discrete", 3], ["Discrete", 10]])],
        ),
        Check(
            "moves",
            "Even actions lead from A to B, and all others end the episode",
            extras.walk,
            judge_walk,
            "reset(), then the actions {actions}",
            [
                case(actions=[1], expected=[RIGHT]),
                case(actions=[0, 3], expected=[LEFT, ONWARD]),
                case(actions=[7], expected=[RIGHT]),
                case(actions=[8, 4], expected=[LEFT, ONWARD]),
            ],
            weight=2,
        ),
        Check(
            "rewards",
            "Leaving B pays a normal reward with mean -0.1 and standard deviation 1",
            extras.prizes,
            judge_prizes,
            "{draws:,} episodes with the actions {actions}",
            [case(actions=[0, 3], draws=12_000)],
        ),
        Check(
            "seed",
            "A seed fixes the rewards that follow",
            extras.reruns,
            repeatable,
            "{episodes} episodes that go left, the first after reset(seed={first_seed})",
            [case(first_seed=seed, episodes=4) for seed in (7, 0)],
        ),
    ],
)
