"""The optional questions: exploring starts, and the student's own environment."""

import random
from types import ModuleType
from typing import Any

from gymnasium.envs.toy_text.blackjack import BlackjackEnv, deck, sum_hand, usable_ace

from rlgrade.checks import environment
from rlgrade.checks.data import plain
from rlgrade.checks.loops import Log
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import show
from rlgrade.worlds import World, Wrapper, blackjack

from .loops import recorder


class WatchedBlackjack(World, BlackjackEnv):
    """Gymnasium's hands, quickly dealt and written down. Sticking wins or loses by a coin."""

    def __init__(self, log: Log, budget: int) -> None:
        super().__init__(sab=True)
        self.log, self.budget, self.cards = log, budget, random.Random()
        self.over = True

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
        reward = -1.0 if bust else self.cards.choice([-1.0, 1.0]) * self.over
        states = blackjack.encode(*before), blackjack.encode(*self.look())
        self.log.append(["step", states[0], action, reward, states[1], self.over])
        return self.look(), reward, self.over, False, {}


def hands(lab: ModuleType, states: list[list[int]], rounds: int) -> list[list[int]]:
    """What the player sees after each call of `set_hands`, and the dealer's hidden card."""
    table = WatchedBlackjack([], len(states) * rounds)
    env = Wrapper(table)
    found = []
    for state in states * rounds:
        env.reset()
        lab.set_hands(env, *state)
        # A dealer who was left with one card draws the second later, which comes to the same.
        found.append([*table.look(), [*table.dealer, table.cards.choice(deck)][1]])
        env.step(1)  # spoils the hand, should the same list be used again
    return found


def games(lab: ModuleType, episodes: int, actions: list[int], **options: int) -> Log:
    log: Log = []
    agent = recorder(lab, log, actions, (blackjack.N_STATES, 2))
    agent.epsilon = 0.0
    env = Wrapper(WatchedBlackjack(log, 20 * episodes))
    lab.exploring_starts(env, agent, episodes, options.get("first_seed"))
    return log


def starts(lab: ModuleType, episodes: int, seed: int) -> list[list[int]]:
    """The first state and action of each game, with an agent that always sticks."""
    calls = [call for call in games(lab, episodes, [0], first_seed=seed) if call[0] != "act"]
    pairs = zip(calls, calls[1:], strict=False)
    return [call[1:3] for before, call in pairs if (before[0], call[0]) == ("reset", "step")]


def declared(lab: ModuleType) -> Any:
    environment.conformance(lab.MaximizationBias())
    return environment.spaces(lab.MaximizationBias())


def walk(lab: ModuleType, actions: list[int], seed: int) -> Any:
    env = lab.MaximizationBias()
    environment.play(env, [0], seed)  # so that `reset` has something to undo
    return environment.play(env, actions)


def require_way_left(lab: ModuleType) -> None:
    if environment.play(lab.MaximizationBias(), [0], 0)["steps"] != [[1, 0, False, False]]:
        raise Wrong("action 0 does not lead from A to B, so B's rewards cannot be checked")


def prizes(lab: ModuleType, actions: list[int], draws: int, seed: int) -> list[Any]:
    require_way_left(lab)
    steps = environment.sample_steps(lab.MaximizationBias(), actions, draws, seed)
    return [reward for _, reward, _, _ in steps]


def reruns(lab: ModuleType, first_seed: int, episodes: int) -> Any:
    require_way_left(lab)
    return environment.replays(lab.MaximizationBias, [0, 0], first_seed, episodes)
