"""Lab 3: tabular control with Monte Carlo and temporal-difference methods.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab03`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np

# Gymnasium's model of a task: P[state][action] = [(prob, next_state, reward, terminated), ...]
Model = Mapping[int, Mapping[int, Sequence[tuple[float, int, float, bool]]]]
NextAction = Any  # an int, or None once the episode has terminated

STICK, HIT = 0, 1


def epsilon_greedy_probs(q: np.ndarray, epsilon: float) -> np.ndarray:
    """The chance of each action under the epsilon-greedy policy (section 5.4).

    `q` holds one state's action values, and is left unchanged. All actions, the best included,
    share `epsilon` equally. The actions that tie for the best value share the rest equally.
    Values within 1e-8 of the best may count as tied.
    """
    # BEGIN SOLUTION epsilon_greedy: Return one probability for each action.
    greedy = q == q.max()
    return epsilon / len(q) + (1 - epsilon) * greedy / greedy.sum()
    # END SOLUTION


class Agent:
    """What all five agents share: a table of action values, and epsilon-greedy behaviour.

    `alpha` is the step size: a number, or a function of n (see `step_size`).
    `gamma` is the discount, and `epsilon` the chance of exploring.
    """

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        alpha: float | Callable[[int], float] = 0.5,
        gamma: float = 1.0,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        self.Q = np.zeros((n_states, n_actions))
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon = epsilon
        self.counts = [[0] * n_actions for _ in range(n_states)]  # counts[state][action]
        self.rng = random.Random(seed)  # for single draws, far quicker than NumPy's generators

    def values(self, state: int) -> np.ndarray:
        """The estimates that `act` follows, one for each action."""
        return self.Q[state]

    def act(self, state: int) -> int:
        """Draw an action, epsilon-greedily with respect to `self.values(state)` (section 5.4).

        The chances are those of `epsilon_greedy_probs`, so ties are broken at random.
        `self.epsilon` may change between calls: read it each time.
        """
        # BEGIN SOLUTION epsilon_greedy: Explore or exploit, and return the action.
        q = self.values(state)
        if self.rng.random() < self.epsilon:
            return self.rng.randrange(len(q))
        best = max(q)
        greedy = [action for action in range(len(q)) if q[action] == best]
        return self.rng.choice(greedy)
        # END SOLUTION

    def step_size(self, state: int, action: int) -> float:
        """Count one more update of this pair, and return its step size (sections 2.4 and 2.5).

        If `self.alpha` is a number, that is the step size. If it is a function, the step size is
        its value at n, the count of this pair's updates including this one: 1 the first time.
        """
        # BEGIN SOLUTION step_size: Count the update, then return its rate.
        self.counts[state][action] += 1
        n = self.counts[state][action]
        return self.alpha(n) if callable(self.alpha) else self.alpha
        # END SOLUTION

    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: NextAction,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """Learn from one step: move `Q[state, action]` toward its TD target (sections 6.4 to 6.6).

        The target is the reward plus the discounted `next_value`. If `terminated` is set, it is
        the reward alone, whatever the table holds, and `next_action` may be None. `truncated`
        alone changes nothing. Each update takes its rate from one call of `step_size`.
        """
        # BEGIN SOLUTION td_update: Form the target, and take one step toward it.
        target = reward
        if not terminated:
            target += self.gamma * self.next_value(next_state, next_action)
        alpha = self.step_size(state, action)
        self.Q[state, action] += alpha * (target - self.Q[state, action])
        # END SOLUTION

    def next_value(self, next_state: int, next_action: int) -> float:
        """What the next state is worth, before discounting. Each TD method has its own answer."""
        raise NotImplementedError("leave this as it is: the subclasses supply next_value")


class Sarsa(Agent):
    def next_value(self, next_state: int, next_action: int) -> float:
        """The value of the action that the agent will really take next (section 6.4)."""
        # BEGIN SOLUTION sarsa: Return that value.
        return self.Q[next_state, next_action]
        # END SOLUTION


class ExpectedSarsa(Agent):
    def next_value(self, next_state: int, next_action: int) -> float:
        """The next state's expected action value under the epsilon-greedy policy (section 6.6).

        `self.epsilon` may change between calls: read it each time.
        """
        # BEGIN SOLUTION expected_sarsa: Return that expectation.
        q = self.Q[next_state]
        return float(epsilon_greedy_probs(q, self.epsilon) @ q)
        # END SOLUTION


class QLearning(Agent):
    def next_value(self, next_state: int, next_action: int) -> float:
        """The value of the best action in the next state, whatever is taken there (section 6.5)."""
        # BEGIN SOLUTION q_learning: Return that value.
        return max(self.Q[next_state])
        # END SOLUTION


class DoubleQLearning(Agent):
    """Two tables, `Q` and `Q2`, each of which prices the other's choices (section 6.7)."""

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        alpha: float | Callable[[int], float] = 0.5,
        gamma: float = 1.0,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        """`Q2` is a second table of zeros, with the shape of `Q`."""
        super().__init__(n_states, n_actions, alpha=alpha, gamma=gamma, epsilon=epsilon, seed=seed)
        self.Q2: np.ndarray
        # BEGIN SOLUTION double_q: Make the second table, and whatever else it needs.
        self.Q2 = np.zeros((n_states, n_actions))
        self.counts2 = [row.copy() for row in self.counts]
        # END SOLUTION

    def values(self, state: int) -> np.ndarray:
        """The sum of the two tables' estimates (or their mean), leaving both unchanged."""
        # BEGIN SOLUTION double_q: Combine the two rows.
        return self.Q[state] + self.Q2[state]
        # END SOLUTION

    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: NextAction,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """Toss a fair coin, on terminal steps too, and update the one table that it picks.

        That table selects the best action in `next_state` (any one, if several tie), and the other
        table says what this action is worth. The flags mean what they do in `Agent.update`.
        If `alpha` is a function, n counts this pair's updates in the picked table only.
        """
        # BEGIN SOLUTION double_q: Pick a table, form its target, and take one step toward it.
        if self.rng.random() < 0.5:
            Q, other, counts = self.Q, self.Q2, self.counts
        else:
            Q, other, counts = self.Q2, self.Q, self.counts2

        target = reward
        if not terminated:
            target += self.gamma * other[next_state, Q[next_state].argmax()]

        counts[state][action] += 1
        n = counts[state][action]
        alpha = self.alpha(n) if callable(self.alpha) else self.alpha
        Q[state, action] += alpha * (target - Q[state, action])
        # END SOLUTION


class MonteCarlo(Agent):
    """On-policy first-visit Monte Carlo control (section 5.4)."""

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        alpha: float | Callable[[int], float] = 0.5,
        gamma: float = 1.0,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        super().__init__(n_states, n_actions, alpha=alpha, gamma=gamma, epsilon=epsilon, seed=seed)
        self.episode: list[tuple[int, int, float]] = []  # (state, action, reward) of each step

    def update(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        next_action: NextAction,
        terminated: bool,
        truncated: bool,
    ) -> None:
        """Remember the step. Learn only when the episode ends, whether terminated or truncated.

        Each (state, action) pair of the episode then gets one new sample: the discounted return
        that followed its first visit. `Q` holds the mean of each pair's samples, so the step size
        is 1/n, whatever `alpha` is. Nothing is bootstrapped, even after truncation. An episode may
        have thousands of steps, which is too many for recursion.
        """
        # BEGIN SOLUTION monte_carlo: Store the step. At the end, average in the returns.
        self.episode.append((state, action, reward))
        if not (terminated or truncated):
            return

        returns = {}
        G = 0.0
        for state, action, reward in reversed(self.episode):
            G = reward + self.gamma * G
            returns[state, action] = G  # going backwards, a pair's first visit is written last
        self.episode.clear()

        for (state, action), G in returns.items():
            self.counts[state][action] += 1
            self.Q[state, action] += (G - self.Q[state, action]) / self.counts[state][action]
        # END SOLUTION


def train(env: gym.Env, agent: Agent, episodes: int, seed: int | None = None) -> list[float]:
    """Let the agent learn for some episodes, and return each one's undiscounted return.

    This is the loop of section 6.4, and it serves all five agents. An episode runs until it is
    terminated or truncated. Each step, the last included, goes to `agent.update` before the next
    is taken, with both flags as the environment gave them.

    The `next_action` passed to `update` comes from `agent.act(next_state)`, and is the very action
    that is then executed. A truncated step needs one too; after termination it may be None.

    `seed`, which may be 0, goes to the first `env.reset` and to no other.
    """
    # BEGIN SOLUTION train: Play the episodes, and tell the agent about every step.
    returns = []
    for episode in range(episodes):
        state, _ = env.reset(seed=seed if episode == 0 else None)
        action: NextAction = agent.act(state)
        total = 0.0
        while True:
            next_state, reward, terminated, truncated, _ = env.step(action)
            reward = float(reward)
            next_action = None if terminated else agent.act(next_state)
            agent.update(state, action, reward, next_state, next_action, terminated, truncated)
            total += reward
            if terminated or truncated:
                break
            state, action = next_state, next_action
        returns.append(total)
    return returns
    # END SOLUTION


def evaluate(
    env: gym.Env, policy: Callable[[int], int], seeds: Sequence[int], max_steps: int = 1000
) -> float:
    """The mean undiscounted return of a policy, over one episode for each seed (section 5.1).

    Each episode starts with `env.reset(seed=...)`, and asks `policy(state)` for every action.
    It ends when it is terminated or truncated, or after `max_steps` steps. An episode that is cut
    short counts too, with the rewards that it had collected.
    """
    # BEGIN SOLUTION evaluate: Play one episode for each seed, and average the returns.
    total = 0.0
    for seed in seeds:
        state, _ = env.reset(seed=seed)
        for _t in range(max_steps):
            state, reward, terminated, truncated, _ = env.step(policy(state))
            total += float(reward)
            if terminated or truncated:
                break
    return total / len(seeds)
    # END SOLUTION


def value_iteration(P: Model, gamma: float, epsilon: float = 0.0, tol: float = 1e-10) -> np.ndarray:
    """The best action values, with shape (n_states, n_actions), from a model (section 4.4).

    `P[state][action]` lists the outcomes as (prob, next_state, reward, terminated), and is left
    unchanged. A next state may be listed more than once. An outcome that is terminated is worth
    its reward alone. Sweep until no value moves by as much as `tol`, in place or synchronously.

    A next state is worth (1 - epsilon) * max + epsilon * mean of its action values. So `epsilon`
    = 0 gives Q*, and more gives the values of the best epsilon-greedy policy (section 5.4).
    """
    # BEGIN SOLUTION value_iteration: Back up every pair, again and again, until the values settle.
    Q = np.zeros((len(P), len(P[0])))
    while True:
        V = (1 - epsilon) * Q.max(axis=1) + epsilon * Q.mean(axis=1)
        new_Q = np.zeros_like(Q)
        for state, action in np.ndindex(Q.shape):
            for prob, next_state, reward, terminated in P[state][action]:
                target = reward if terminated else reward + gamma * V[next_state]
                new_Q[state, action] += prob * target
        if np.abs(new_Q - Q).max() < tol:
            return new_Q
        Q = new_Q
    # END SOLUTION


def blackjack_policy(player_sum: int, dealer_card: int, usable_ace: int) -> int:
    """The optimal play, STICK or HIT, as in figure 5.2 (section 5.3) and the handout's table.

    `player_sum` is 4 to 21, and below 12 it is always right to hit. `dealer_card` is 1 (an ace)
    to 10. `usable_ace` is 1 if the player holds an ace that counts as 11, and otherwise 0.
    """
    # BEGIN SOLUTION blackjack_policy: Return the action for this hand.
    if usable_ace:
        stick_from = (19, 18, 18, 18, 18, 18, 18, 18, 19, 19)
    else:
        stick_from = (17, 13, 13, 12, 12, 12, 17, 17, 17, 17)
    return STICK if player_sum >= stick_from[dealer_card - 1] else HIT
    # END SOLUTION


# Going further. The rest is optional, and outside the 100 points.


def blackjack_state(player_sum: int, dealer_card: int, usable_ace: int) -> int:
    """Gymnasium's observation as one of 704 integers. `Q.reshape(32, 11, 2, 2)` undoes this."""
    return (player_sum * 11 + dealer_card) * 2 + usable_ace


def set_hands(env: gym.Env, player_sum: int, dealer_card: int, usable_ace: int) -> None:
    """Put a freshly reset Blackjack-v1 into this state. `player_sum` is 12 to 21.

    The hands are the lists `env.unwrapped.player` and `env.unwrapped.dealer`, with 1 for an ace.
    The dealer shows the first card. The second is face down, and must stay a random one.
    """
    # BEGIN SOLUTION extra_exploring_starts: Choose cards that make this state.
    if usable_ace:
        cards = [1, player_sum - 11]
    elif player_sum == 21:
        cards = [10, 9, 2]  # two cards make 21 only with a usable ace
    else:
        cards = [10, player_sum - 10]
    table: Any = env.unwrapped
    table.player = cards
    table.dealer[0] = dealer_card
    # END SOLUTION


def exploring_starts(env: gym.Env, agent: Agent, episodes: int, seed: int | None = None) -> None:
    """Monte Carlo ES on Blackjack-v1, given a MonteCarlo agent with epsilon = 0 (section 5.3).

    Each episode resets `env`, then starts from a state and a first action drawn uniformly from all
    400 pairs: sums 12 to 21, ten dealer's cards, a usable ace or none, stick or hit. After that
    `agent.act` chooses. Every step goes to `agent.update`, with states from `blackjack_state`;
    Monte Carlo needs no `next_action`, so that may be None. `seed` goes to the first reset only.
    """
    # BEGIN SOLUTION extra_exploring_starts: Play the episodes, each from a random pair.
    rng = random.Random(seed)
    for episode in range(episodes):
        env.reset(seed=seed if episode == 0 else None)
        hand = rng.randint(12, 21), rng.randint(1, 10), rng.randint(0, 1)
        set_hands(env, *hand)
        state, action = blackjack_state(*hand), rng.choice([STICK, HIT])
        while True:
            hand, reward, terminated, truncated, _ = env.step(action)
            next_state = blackjack_state(*hand)
            agent.update(state, action, float(reward), next_state, None, terminated, truncated)
            if terminated or truncated:
                break
            state, action = next_state, agent.act(next_state)
    # END SOLUTION


class MaximizationBias(gym.Env):
    """Example 6.7 (section 6.7), with three states and ten actions.

    Episodes start in A. There an even action goes left, to B, and an odd one goes right, to END.
    Both pay 0. In B every action goes to END, and pays a normal reward with mean -0.1 and standard
    deviation 1, drawn from `self.np_random`. Reaching END terminates. Nothing truncates.
    """

    A, B, END = 0, 1, 2

    def __init__(self) -> None:
        """Set `observation_space` and `action_space`. Both are `Discrete`."""
        # BEGIN SOLUTION extra_maximization_bias: Declare the two spaces.
        self.observation_space = gym.spaces.Discrete(3)
        self.action_space = gym.spaces.Discrete(10)
        # END SOLUTION

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        """Start an episode, and return (state, info). A `seed` fixes the rewards that follow."""
        # BEGIN SOLUTION extra_maximization_bias: Let gym.Env take the seed, and go to the start.
        super().reset(seed=seed)
        self.state = self.A
        return self.state, {}
        # END SOLUTION

    def step(self, action: int) -> tuple[int, float, bool, bool, dict]:
        """Take the action, and return (next_state, reward, terminated, truncated, info)."""
        # BEGIN SOLUTION extra_maximization_bias: Move, and pay the reward.
        if self.state == self.A:
            self.state = self.B if action % 2 == 0 else self.END
            reward = 0.0
        else:
            self.state = self.END
            reward = self.np_random.normal(-0.1, 1.0)
        return self.state, reward, self.state == self.END, False, {}
        # END SOLUTION
