"""Monte Carlo with exploring starts, on a blackjack table that writes down every call."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, tee
from typing import Any

from gymnasium.envs.toy_text.blackjack import BlackjackEnv, deck, sum_hand, usable_ace

from rlgrade.checks import Observed, Question, Sample, Wrong, draw, example, summed_up
from rlgrade.checks.data import plain
from rlgrade.checks.loops import Log
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list, show
from rlgrade.worlds import World, Wrapper, blackjack

from .agents import scripted_agent

extra_exploring_starts = Question("extra_exploring_starts", "Monte Carlo with exploring starts", 5)
check = partial(extra_exploring_starts.check, count=1, hidden=1)


class WatchedBlackjack(World, BlackjackEnv):
    """Gymnasium's hands, quickly dealt and written down. Sticking wins or loses by a coin."""

    def __init__(self, log: Log, budget: int) -> None:
        super().__init__(sab=True)
        self.log, self.budget, self.cards, self.over = log, budget, random.Random(), True

    def look(self) -> tuple[int, int, int]:
        return int(sum_hand(self.player)), int(self.dealer[0]), int(usable_ace(self.player))

    def reset(self, seed: Any = None, options: Any = None) -> Any:
        self.player, self.dealer = self.cards.choices(deck, k=2), self.cards.choices(deck, k=2)
        self.over = False
        self.log.append(["reset", seed])
        return self.look(), {}

    def step(self, action: Any) -> Any:
        self.budget -= 1
        if self.over or self.budget < 0:
            raise Wrong("env.step was called when no game was under way, or after the last one")
        if action not in (0, 1):
            raise Wrong(f"env.step should get 0 (stick) or 1 (hit), but got {show(plain(action))}")
        before = self.look()
        if action:
            self.player.append(self.cards.choice(deck))
        bust = sum_hand(self.player) > 21
        self.over = bust or not action
        reward = -1.0 if bust else 0.0 if action else self.cards.choice([-1.0, 1.0])
        states = blackjack.encode(*before), blackjack.encode(*self.look())
        self.log.append(["step", states[0], action, reward, states[1], self.over])
        return self.look(), reward, self.over, False, {}


@check(weight=2)
def hands(lab: Any, order: int = draw.seeds()) -> Observed:
    """`set_hands` makes each state, and leaves the face-down card to chance"""
    table = WatchedBlackjack([], 10**6)

    def dealt(hand: tuple[int, int, int]) -> tuple[Any, int]:
        table.reset()
        lab.set_hands(Wrapper(table), *hand)
        # A dealer who was left with one card draws the second later, which comes to the same.
        seen = table.look(), [*table.dealer, table.cards.choice(deck)][1]
        table.step(1)  # spoils the hand, should the same list be used again
        return seen

    hands = random.Random(order).sample(blackjack.DECISIONS, 200) * 2
    with summed_up("set_hands is called after a reset, twice for each state"):
        seen = {f"the state after set_hands{hand}": dealt(hand)[0] for hand in hands}
    yield "the states", seen
    yield "the dealer's face-down card", Sample(lambda: dealt(random.choice(hands))[1], 800)


@check(weight=2, story="exploring_starts, with an agent that always sticks")
def starts(lab: Any, seed: int) -> Observed:
    """All 400 pairs are equally likely to start a game"""

    def first_pairs() -> Iterator[tuple[int, int, int, int]]:
        for batch in range(100):
            calls = [call for call in played(lab, 1000, [0], seed + batch) if call[0] != "act"]
            for before, call in pairwise(calls):
                if (before[0], call[0]) == ("reset", "step"):
                    yield call[1] // 22, call[1] // 2 % 11, call[1] % 2, call[2]
        raise Wrong("too few games were played")

    sums, cards, rest = tee(first_pairs(), 3)
    yield "the first sum", Sample(lambda: next(sums)[0], 1000)
    yield "the dealer's card", Sample(lambda: next(cards)[1], 1000)
    # Together, since parts that are drawn from one number may hang together.
    halves = ((total > 16, card > 5, ace, action) for total, card, ace, action in rest)
    yield "(sum > 16, card > 5, usable ace, first action)", Sample(lambda: next(halves), 1000)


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
            raise Wrong(f"an action did not come from act({show(state)})", word)
        choices, over = log[at:until], bool(ends)
        got = [call[1:5] + call[6:] for call in choices if call[0] == "update"]
        want = [state, action, reward, next_state, over, False]
        if got != [want]:
            names = "(state, action, reward, next_state, terminated, truncated)"
            raise Wrong(f"expected one update with {names} = {show(want)}, got {show(got)}")
        ended += over
    if ended != case.inputs["episodes"]:
        raise Wrong(f"expected {case.inputs['episodes']} whole games, got {ended}")


@check("games", judge=judge_games, episodes=100, actions=[1, 1, 0], first_seed=draw.seeds())
@example(first_seed=0)
def played(lab: Any, episodes: int, actions: list[int], first_seed: int) -> Log:
    """The agent plays on from there, and hears of every step"""
    log: Log = []
    agent = scripted_agent(lab, blackjack.N_STATES, 2)
    agent.follow_script(log, actions)
    agent.epsilon = 0.0
    lab.exploring_starts(Wrapper(WatchedBlackjack(log, 20 * episodes)), agent, episodes, first_seed)
    return log
