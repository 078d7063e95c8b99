"""Lab 6: the puddle world, and eligibility traces.

README.md explains the world and each method. Section numbers refer to Sutton and Barto, second
edition. Check your work with `rlgrade check lab06`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.
"""

import random

import gymnasium as gym
import numpy as np

# MAP[row][column], from the top left. A digit n is a reward of -n.
MAP = (
    "...........A",
    "............",
    "...111111B..",
    "...122221...",
    "...123321...",
    "S..123221...",
    "S..1232C1...",
    "...12221....",
    "...11111....",
    "............",
    "S...........",
    "S...........",
)
SIZE = 12  # the state of a cell is SIZE * row + column

UP, RIGHT, DOWN, LEFT = 0, 1, 2, 3
MOVES = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}  # change of (row, column)


class PuddleWorld(gym.Env):
    """Walk from an S to the goal, which is "A", "B" or "C", and keep out of the puddle."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(self, goal: str = "A", wind: bool = True, render_mode: str | None = None) -> None:
        """Set `observation_space` (one state per cell) and `action_space`. Both are `Discrete`."""
        self.goal = goal
        self.wind = wind
        self.render_mode = render_mode
        self.state = 0  # where the agent is
        # TODO (world_reset): Declare the two spaces.
        raise NotImplementedError

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        """Start an episode on one of the four S cells, uniformly, and return (state, info).

        With `options={"start": state}`, start this one episode there instead: any state but the
        goal's, 0 included. `options` may also be None or empty. Do not change it: the caller may
        use it again. `info` is a new, empty dict.

        A `seed`, which may be 0, fixes all that follows, later episodes included. Pass it to
        `gym.Env`'s own `reset`, and draw every random number from `self.np_random`.
        """
        # TODO (world_reset): Let gym.Env take the seed, and place the agent.
        raise NotImplementedError

    def step(self, action: int) -> tuple[int, float, bool, bool, dict]:
        """Take one step, and return (next_state, reward, terminated, truncated, info).

        1. The agent moves as intended with probability 0.9, and each other way with 0.1 / 3.
           A move off the grid leaves it where it was.
        2. Then, if `self.wind` is set, with probability 0.5 it is pushed one cell east, unless it
           is now at the east wall.
        3. Only the cell where it ends up counts, even if it was there before. The goal pays exactly
           +10 and terminates. A digit n pays -n. C pays -1 when it is not the goal. The rest pay 0.

        `truncated` is always False: `gym.make` adds the time limit. `info` is a new, empty dict.
        """
        # TODO (world_step): Move, let the wind blow, and then pay for the final cell.
        raise NotImplementedError

    def render(self) -> str:
        """The world as 12 lines of 12 characters, for `render_mode="ansi"`. Return it: don't print.

        It is `MAP` with "@" for the agent and "G" for the goal, unless the agent stands there.
        The two letters that are not the goal show what they cost: "." for A or B, and "1" for C.
        """
        # TODO (world_render): Draw the map, the goal and the agent.
        raise NotImplementedError


def register_worlds() -> None:
    """Make "PuddleWorldA-v0", "PuddleWorldB-v0" and "PuddleWorldC-v0" known to `gym.make`.

    Each is a PuddleWorld with that goal, and is truncated after 1,000 steps. The wind is on for A
    and B, and off for C. `gym.make("PuddleWorldC-v0", wind=True)` must turn it on.
    """
    # TODO (world_register): Call gym.register once for each variant.
    raise NotImplementedError


class Agent:
    """What the agents share: a table of action values, and epsilon-greedy behaviour.

    `alpha` is the step size, a number. `gamma` is the discount, and `epsilon` the chance of
    exploring. Experiments and checks may fill `Q` with other values before the agent learns.
    """

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        alpha: float = 0.1,
        gamma: float = 0.9,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        self.Q = np.zeros((n_states, n_actions))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon
        self.rng = random.Random(seed)

    def best_value(self, state: int) -> float:
        """The largest value in Q[state]. On a few numbers, this is far quicker than `np.max`."""
        return max(self.Q[state].tolist())

    def act(self, state: int) -> int:
        """Draw an action epsilon-greedily, and break ties at random."""
        values = self.Q[state].tolist()  # on a few numbers, lists are quicker than NumPy
        if self.rng.random() < self.epsilon:
            return self.rng.randrange(len(values))
        best = max(values)
        if values.count(best) == 1:
            return values.index(best)
        return self.rng.choice([action for action, value in enumerate(values) if value == best])

    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: int,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """Learn from one step. `next_action` is the action that the agent will take next.

        For every agent: if `terminated` is set, the target is the reward alone, whatever the table
        holds. A step that is only `truncated` still bootstraps.
        """
        raise NotImplementedError("leave this as it is: the subclasses supply update")


class QLearning(Agent):
    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: int,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """One step of Q-learning (section 6.5). The target uses the next state's best action."""
        # TODO (q_learning): Move Q[state, action] toward its target.
        raise NotImplementedError


class Sarsa(Agent):
    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: int,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """One step of SARSA (section 6.4). The target uses `next_action`."""
        # TODO (sarsa): Move Q[state, action] toward its target.
        raise NotImplementedError


class SarsaLambda(Agent):
    """Sarsa(lambda) on a table (section 12.7). `lam` is lambda, which is a keyword in Python."""

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        lam: float = 0.9,
        replacing: bool = False,
        alpha: float = 0.1,
        gamma: float = 0.9,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        super().__init__(n_states, n_actions, alpha=alpha, gamma=gamma, epsilon=epsilon, seed=seed)
        self.lam = lam
        self.replacing = replacing
        # TODO (sarsa_lambda): Give every (state, action) pair a trace, in any form.
        raise NotImplementedError

    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: int,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """Move every pair by alpha * SARSA's TD error * that pair's trace.

        This pair's trace is raised first: by 1, or to 1 if `self.replacing` is set. The state's
        other actions keep theirs. From one step to the next, all traces shrink by gamma * lambda.
        An episode's last step, terminated or truncated, is learned from like any other, and then
        all traces are cleared. With lambda = 0 this is exactly SARSA.
        """
        # TODO (sarsa_lambda): Find the TD error, and share it out along the traces.
        raise NotImplementedError


def train(env: gym.Env, agent: Agent, episodes: int, seed: int | None = None) -> list[float]:
    """Let the agent learn for some episodes, and return each one's undiscounted return."""
    returns = []
    for episode in range(episodes):
        state, _ = env.reset(seed=seed if episode == 0 else None)
        action = agent.act(state)
        total, terminated, truncated = 0.0, False, False
        while not (terminated or truncated):
            next_state, reward, terminated, truncated, _ = env.step(action)
            reward = float(reward)
            next_action = agent.act(next_state)
            agent.update(state, action, reward, next_state, next_action, terminated, truncated)
            total += reward
            state, action = next_state, next_action
        returns.append(total)
    return returns


# Optional: prediction. Each function learns state values from one episode, which has terminated.
# `states[t]` is the state at step t, and `rewards[t]` is the reward for leaving it. The terminal
# state is not listed, and is worth 0.


def n_step_td(
    V: np.ndarray, states: list[int], rewards: list[float], n: int, alpha: float, gamma: float
) -> np.ndarray:
    """The values after one episode of n-step TD (section 7.1). Leave the arguments unchanged.

    Update the state of each step in turn, from the first to the last. Its target is the next n
    rewards and then the value of the state reached, all discounted. If the episode ends first,
    it is the remaining rewards alone. Each update sees the ones before it.
    """
    # TODO (extra_n_step_td): Copy V, and move each step's state toward its n-step return.
    raise NotImplementedError


def td_lambda(
    V: np.ndarray, states: list[int], rewards: list[float], lam: float, alpha: float, gamma: float
) -> np.ndarray:
    """The values after one episode of TD(lambda) (section 12.2). Leave the arguments unchanged.

    Traces start at 0, and accumulate. At each step, form the TD error from the values as they
    stand, add 1 to this state's trace, and move every state by alpha * the error * its trace.
    From one step to the next, all traces shrink by gamma * lambda.
    """
    # TODO (extra_td_lambda): Copy V, and share each TD error out along the traces.
    raise NotImplementedError
