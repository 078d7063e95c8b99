"""Lab 5: control with linear function approximation and tile coding.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab05`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.
"""

import random
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np

State = Any  # an integer from a Discrete space, or an array from a Box
Info = dict[str, Any] | None  # what `reset` or `step` returned beside a state
Cell = tuple[int, int]  # (row, column)

TILES = 8  # this many tiles, side by side, span the box in each dimension


class FeatureEncoder:
    """Action values that are linear in features. A subclass supplies `d` and `x`."""

    def __init__(self, env: Any) -> None:
        self.env = env
        self.n_actions = int(env.action_space.n)
        self.w = np.zeros(self.d)
        self.rng = random.Random()

    @property
    def d(self) -> int:
        """How many features there are, and so how many weights."""
        raise NotImplementedError("leave this as it is: the subclasses supply d")

    def x(self, state: State, action: int) -> np.ndarray:
        """The features of this pair: an array of `d` numbers."""
        raise NotImplementedError("leave this as it is: the subclasses supply x")

    def Q(self, state: State, action: int) -> float:
        """The pair's estimated value: the inner product of its features and `w` (section 9.4).

        Features may be any real numbers. `self.w` may be changed or replaced between calls.
        """
        # BEGIN SOLUTION q_values: Return that one number.
        return float(self.x(state, action).dot(self.w))
        # END SOLUTION

    def get_Qs(self, state: State, info: Info = None) -> tuple[Sequence[int], Sequence[float]]:
        """Return (actions, values): the legal actions, and the value of each (section 10.1).

        If `info` has the key "action_mask", that is an int8 array with a 1 for each legal action
        and a 0 for the others. Without it, every action is legal. The mask applies to every kind of
        state, and to this call only. Any order of the actions will do, if the values share it.
        """
        # BEGIN SOLUTION q_values: List the legal actions, then their values.
        actions = list(range(self.n_actions))
        if info is not None and "action_mask" in info:
            actions = [action for action in actions if info["action_mask"][action]]
        return actions, [self.Q(state, action) for action in actions]
        # END SOLUTION

    def get_optimal_action(self, state: State, info: Info = None) -> int:
        """The legal action with the highest value (section 10.1).

        Ties are broken uniformly at random. Values within 1e-8 of the best may count as tied.
        """
        # BEGIN SOLUTION optimal_action: Find the best legal actions, and draw one.
        actions, values = self.get_Qs(state, info)
        best = max(values)
        greedy = [action for action, value in zip(actions, values, strict=True) if value == best]
        return self.rng.choice(greedy)
        # END SOLUTION


class OneHotEncoder(FeatureEncoder):
    """A table in disguise, for a Discrete observation space (section 9.4, exercise 9.1)."""

    @property
    def d(self) -> int:
        """One feature for each pair of a state and an action."""
        # BEGIN SOLUTION one_hot: Count the pairs.
        return int(self.env.observation_space.n) * self.n_actions
        # END SOLUTION

    def x(self, state: State, action: int) -> np.ndarray:
        """All zeros, but for a 1 in the place that belongs to this pair alone."""
        # BEGIN SOLUTION one_hot: Build the vector. The order of the places is up to you.
        x = np.zeros(self.d)
        x[state * self.n_actions + action] = 1.0
        return x
        # END SOLUTION


class LinearQEncoder(FeatureEncoder):
    """Tile coding, for a Box observation space of any dimension (sections 9.5.4 and 10.1).

    Each tiling is a grid over the box, with tiles 1/TILES of the box wide in every dimension.
    The tilings are shifted from each other by fractions of a tile, in every dimension, so that
    their borders are spread evenly. Each action has tiles of its own.
    """

    def __init__(self, env: Any, tilings: int = 8, max_size: int = 2048) -> None:
        """Raise ValueError, saying why, if any bound of the box is infinite."""
        self.tilings = tilings
        self.max_size = max_size
        super().__init__(env)
        # BEGIN SOLUTION tile_coding: Refuse an unbounded box, and prepare what `x` will need.
        box = env.observation_space
        if not box.is_bounded():
            raise ValueError(f"tile coding needs finite bounds, and {box} lacks some")
        self.low = box.low.astype(float)
        self.tile_width = (box.high - self.low) / TILES
        # One row for each tiling, in tiles. Moving the dimensions by 1, 3, 5, ... steps keeps the
        # borders off the diagonal (figure 9.11). A step that has a factor in common with the
        # number of tilings would put some of them on top of each other.
        steps = [k for k in range(1, 2 * tilings, 2) if np.gcd(k, tilings) == 1]
        displacement = np.resize(steps, len(self.low))
        self.shifts = np.outer(range(tilings), displacement) / tilings
        self.places: dict[tuple[int, ...], int] = {}  # each tile seen so far: its place in x
        # END SOLUTION

    @property
    def d(self) -> int:
        """At most `max_size`. A dense layout may need fewer; a hashed one should use them all."""
        return self.max_size

    def x(self, state: State, action: int) -> np.ndarray:
        """All zeros, but for a 1 in each tiling: at this action's tile that holds the state.

        Every state in the box is covered, the edges included, and `state` is left unchanged.
        A pair's features never change. When the tiles outnumber the `d` places, let them share
        places, or use fewer and wider tiles.
        """
        # BEGIN SOLUTION tile_coding: Find the active tile of each tiling, and set its feature.
        position = (state - self.low) / self.tile_width
        cells = np.floor(position + self.shifts).astype(int)
        x = np.zeros(self.d)
        for tiling, cell in enumerate(cells.tolist()):
            tile = (tiling, action, *cell)
            if tile not in self.places and len(self.places) < self.d:
                self.places[tile] = len(self.places)
            # Once the table is full, a new tile has to share a place.
            x[self.places.get(tile, hash(tile) % self.d)] = 1.0
        return x
        # END SOLUTION


class LinearAgent:
    """What both agents share: an encoder, epsilon-greedy behaviour and the semi-gradient step.

    `alpha` is the step size, `gamma` the discount, and `epsilon` the chance of exploring.
    All that is learned lives in `encoder.w`.
    """

    def __init__(
        self,
        encoder: FeatureEncoder,
        *,
        alpha: float = 0.5,
        gamma: float = 1.0,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        self.encoder = encoder
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon = epsilon
        self.rng = encoder.rng = random.Random(seed)  # shared, so that `seed` fixes the ties too

    def act(self, state: State, info: Info = None) -> int:
        """Draw a legal action, epsilon-greedily (section 10.1).

        Exploring is uniform over all the legal actions, the best included. Ties for the best are
        broken uniformly. `self.epsilon` may change between calls: read it each time.
        """
        # BEGIN SOLUTION epsilon_greedy: Explore or exploit, and return the action.
        if self.rng.random() < self.epsilon:
            actions, _ = self.encoder.get_Qs(state, info)
            return self.rng.choice(actions)
        return self.encoder.get_optimal_action(state, info)
        # END SOLUTION

    def update(
        self,
        state: State,
        action: int,
        reward: float,
        next_state: State,
        next_action: int | None,
        terminated: bool,
        truncated: bool,
        next_info: Info = None,
    ) -> None:
        """Learn from one step: one semi-gradient update of `encoder.w` (section 10.1).

        The target is the reward plus the discounted `next_value`, which gets `next_info` too. If
        `terminated` is set, it is the reward alone, and `next_action` may be None. `truncated`
        alone changes nothing. Features may be any real numbers. Use `alpha` just as it is:
        whoever builds the agent has already divided it by the number of tilings.
        """
        # BEGIN SOLUTION td_update: Form the TD error, and move the weights along the gradient.
        target = reward
        if not terminated:
            assert next_action is not None
            target += self.gamma * self.next_value(next_state, next_action, next_info)
        delta = target - self.encoder.Q(state, action)
        self.encoder.w += self.alpha * delta * self.encoder.x(state, action)
        # END SOLUTION

    def next_value(self, next_state: State, next_action: int, next_info: Info = None) -> float:
        """What the next state is worth, before discounting. Each method has its own answer."""
        raise NotImplementedError("leave this as it is: the subclasses supply next_value")


class SemiGradientSarsa(LinearAgent):
    def next_value(self, next_state: State, next_action: int, next_info: Info = None) -> float:
        """The value of the action that the agent will really take next (section 10.1)."""
        # BEGIN SOLUTION sarsa: Return that value.
        return self.encoder.Q(next_state, next_action)
        # END SOLUTION


class SemiGradientQLearning(LinearAgent):
    def next_value(self, next_state: State, next_action: int, next_info: Info = None) -> float:
        """The value of the best legal action in the next state (sections 6.5 and 10.1)."""
        # BEGIN SOLUTION q_learning: Return that value.
        _, values = self.encoder.get_Qs(next_state, next_info)
        return max(values)
        # END SOLUTION


def train(env: gym.Env, agent: LinearAgent, episodes: int, seed: int | None = None) -> list[float]:
    """Let the agent learn for some episodes, and return each one's undiscounted return.

    This is the loop of section 10.1. An episode runs until it is terminated or truncated. Each
    step, the last included, goes to `agent.update` before the next is taken, with both flags as
    the environment gave them. A state always travels with the info that came with it: to
    `agent.act`, and to `agent.update` as `next_info`.

    The `next_action` passed to `update` comes from `agent.act`, and is the very action that is
    then executed. A truncated step needs one too; after termination it may be None.

    `seed`, which may be 0, goes to the first `env.reset` and to no other.
    """
    # BEGIN SOLUTION train: Play the episodes, and tell the agent about every step.
    returns = []
    for episode in range(episodes):
        state, info = env.reset(seed=seed if episode == 0 else None)
        action = agent.act(state, info)
        G = 0.0
        while True:
            next_state, reward, terminated, truncated, next_info = env.step(action)
            reward = float(reward)
            next_action = None if terminated else agent.act(next_state, next_info)
            agent.update(
                state, action, reward, next_state, next_action, terminated, truncated, next_info
            )
            G += reward
            if terminated or truncated:
                break
            assert next_action is not None
            state, action = next_state, next_action
        returns.append(G)
    return returns
    # END SOLUTION


# Reasoning about SARSA. These three questions use the grid that is drawn in the handout.


def possible_values(
    q: float, reward: float, next_values: Sequence[float], alpha: float, gamma: float
) -> Sequence[float]:
    """Every value that a table's entry `q` can have after one SARSA update (section 6.4).

    The move paid `reward`, and led to a cell that is not an exit and whose action values are
    `next_values`. The agent is epsilon-greedy with epsilon > 0. Order and repeats do not matter.
    """
    # BEGIN SOLUTION one_update: Work out what the update can give.
    # Exploring can pick any next action, and SARSA learns from the one that is picked.
    return sorted({q + alpha * (reward + gamma * value - q) for value in next_values})
    # END SOLUTION


def shortest_change(mark: str) -> Sequence[str]:
    """A shortest sequence of moves with which SARSA can change the value marked A, B, C or D.

    The moves are "north", "east", "south" and "west". They start from S, with the handout's table.
    The update of the last move counts, with whichever next action suits you (section 6.4).
    """
    # BEGIN SOLUTION shortest_change: Work the four out on paper, and return the one asked for.
    # A marked value moves only when some action of the cell that it leads to has a value. To carry
    # a value back, the agent must really take the action that holds it, and then walk back.
    return {
        "A": ["north", "east", "west", "south", "west"],
        "B": ["north", "east", "west", "south"],
        "C": ["south", "east", "west", "east", "south"],
        "D": ["north", "east", "east", "south", "north"],
    }[mark]
    # END SOLUTION


def better_way(method: str, cell: Cell, gamma: float) -> str:
    """Which way round the pillar is worth more at convergence: "north", "south" or "equal".

    `method` is "sarsa" or "q_learning", with epsilon fixed at 0.1 (sections 6.4 and 6.5). `cell`
    is (1, 0), (2, 0) or, for Q-learning only, (2, 1). `gamma` is from 0.9 to 0.99 or, for
    Q-learning only, 1. The handout says which action starts each way.
    """
    # BEGIN SOLUTION better_way: Reason it out. There is nothing to simulate.
    by_north, by_south = {(1, 0): (4, 6), (2, 0): (5, 5), (2, 1): (6, 4)}[cell]  # moves to the +1
    if gamma < 1 and by_north != by_south:
        return "north" if by_north < by_south else "south"
    # Only the risk is left, and only SARSA's values include the slips of an exploring agent.
    return "north" if method == "sarsa" else "equal"
    # END SOLUTION
