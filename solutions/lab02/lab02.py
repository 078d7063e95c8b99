"""Lab 2: bandits.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab02`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.

Every agent has `act()`, which chooses one of k arms and learns nothing, and
`update(action, reward)`, which learns. Feedback may come late, so they need not take turns.
The checks also write into an agent's arrays: read them anew in each call.
"""

import random
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np


class Estimator:
    """Estimates what each arm pays. The epsilon-greedy and UCB agents are built on it."""

    def __init__(self, k: int, *, alpha: float | None = None, seed: int | None = None) -> None:
        self.k = k
        self.alpha = alpha
        self.Q = np.zeros(k)  # each arm's estimate
        self.N = np.zeros(k, dtype=int)  # how many rewards each arm has given
        self.rng = random.Random(seed)  # for single draws, far quicker than NumPy's generators

    def update(self, action: int, reward: float) -> None:
        """Count the pull in `N`, and move that arm's estimate toward the reward.

        If `alpha` is None, the estimate is the average of the arm's rewards (section 2.4).
        Otherwise every step, the first included, has the size `alpha` (section 2.5).
        """
        # BEGIN SOLUTION estimates: Count the pull, choose the step size, and take the step.
        self.N[action] += 1
        step_size = 1 / self.N[action] if self.alpha is None else self.alpha
        self.Q[action] += step_size * (reward - self.Q[action])
        # END SOLUTION


class EpsilonGreedy(Estimator):
    def __init__(
        self,
        k: int,
        *,
        epsilon: float = 0.1,
        initial: float = 0.0,
        alpha: float | None = None,
        seed: int | None = None,
    ) -> None:
        """Every estimate starts at `initial` (section 2.6), which may be an int such as 5."""
        super().__init__(k, alpha=alpha, seed=seed)
        self.epsilon = epsilon
        # BEGIN SOLUTION epsilon_greedy: Give the estimates their starting value.
        self.Q = np.full(k, initial, dtype=float)
        # END SOLUTION

    def act(self) -> int:
        """With chance `epsilon`, any of the k arms. Otherwise the best by `Q` (section 2.2).

        Ties are broken at random. Values within 1e-8 of the best may count as tied.
        """
        # BEGIN SOLUTION epsilon_greedy: Explore or exploit, and return the arm.
        if self.rng.random() < self.epsilon:
            return self.rng.randrange(self.k)
        estimates = self.Q
        best_arms = np.flatnonzero(estimates == estimates.max())
        return self.rng.choice(best_arms.tolist())
        # END SOLUTION


def ucb_scores(Q: np.ndarray, N: np.ndarray, c: float) -> np.ndarray:
    """Each arm's estimate plus its bonus (equation 2.10). `Q` and `N` are left unchanged.

    t is the number of the pull that is being chosen: one more than all the pulls counted in `N`.
    An arm that has never been pulled scores `np.inf`, even if `c` is 0.
    """
    # BEGIN SOLUTION ucb: Return one score for each arm.
    t = N.sum() + 1
    tried = N > 0
    scores = np.full(len(Q), np.inf)
    scores[tried] = Q[tried] + c * np.sqrt(np.log(t) / N[tried])
    return scores
    # END SOLUTION


class UCB(Estimator):
    def __init__(self, k: int, *, c: float = 2.0, seed: int | None = None) -> None:
        super().__init__(k, seed=seed)
        self.c = c

    def act(self) -> int:
        """The arm with the highest score. Ties, as among untried arms, are broken at random."""
        # BEGIN SOLUTION ucb: Score the arms, and return the best.
        scores = ucb_scores(self.Q, self.N, self.c)
        best_arms = np.flatnonzero(scores == scores.max())
        return self.rng.choice(best_arms.tolist())
        # END SOLUTION


def softmax(H: np.ndarray) -> np.ndarray:
    """Turn preferences into probabilities (equation 2.11). `H` is left unchanged.

    It must work for preferences of any size, such as 1000 or -1000.
    """
    # BEGIN SOLUTION softmax: Return one probability for each arm.
    weights = np.exp(H - H.max())  # the shift cancels out, and no exponent is above 0
    return weights / weights.sum()
    # END SOLUTION


class GradientBandit:
    """Learns a preference for each arm (section 2.8)."""

    def __init__(
        self, k: int, *, alpha: float = 0.1, baseline: bool = True, seed: int | None = None
    ) -> None:
        self.k = k
        self.alpha = alpha
        self.baseline = baseline  # whether to use one
        self.H = np.zeros(k)  # each arm's preference
        self.n = 0  # how many rewards have come, from all arms: for you to keep up to date
        self.mean_reward = 0.0  # their average: for you to keep up to date
        self.rng = random.Random(seed)

    def act(self) -> int:
        """Draw an arm, with the chances that the softmax of `H` gives."""
        # BEGIN SOLUTION gradient: Draw the arm.
        return self.rng.choices(range(self.k), weights=softmax(self.H).tolist())[0]
        # END SOLUTION

    def update(self, action: int, reward: float) -> None:
        """Change every preference by equation 2.12, with the softmax of `H` as it is on entry.

        The baseline is the average of all earlier rewards, without this one. The very first reward
        is its own baseline, so it changes no preference. If `self.baseline` is False, it is 0.
        """
        # BEGIN SOLUTION gradient: Move the preferences, and then the average reward.
        if not self.baseline:
            baseline = 0.0
        elif self.n == 0:
            baseline = reward
        else:
            baseline = self.mean_reward

        pi = softmax(self.H)
        chosen = np.arange(self.k) == action
        self.H += self.alpha * (reward - baseline) * (chosen - pi)

        self.n += 1
        self.mean_reward += (reward - self.mean_reward) / self.n
        # END SOLUTION


class Thompson:
    """Thompson sampling, for arms that pay 1 (a win) or 0 (a loss)."""

    def __init__(self, k: int, *, seed: int | None = None) -> None:
        self.k = k
        self.wins = np.zeros(k, dtype=int)
        self.losses = np.zeros(k, dtype=int)
        self.rng = random.Random(seed)

    def act(self) -> int:
        """Draw once from each arm's Beta(1 + wins, 1 + losses), and choose the largest draw."""
        # BEGIN SOLUTION thompson: Draw a guess for each arm, and return the arm with the best.
        guesses = [
            self.rng.betavariate(1 + int(wins), 1 + int(losses))
            for wins, losses in zip(self.wins, self.losses, strict=True)
        ]
        return int(np.argmax(guesses))
        # END SOLUTION

    def update(self, action: int, reward: float) -> None:
        """Count a win or a loss. The reward is 1 or 0, as an int or a float."""
        # BEGIN SOLUTION thompson: Add to one of the counts.
        if reward == 1:
            self.wins[action] += 1
        else:
            self.losses[action] += 1
        # END SOLUTION


def play(pull: Callable[[int], float], agent: Any, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Let the agent learn for some steps, and return (actions, rewards), each with one per step.

    A step calls `agent.act`, then `pull(action)`, which gives the reward, and then `agent.update`,
    once each. Use nothing else of the agent. `steps` is at least 1, and may be many thousands.
    """
    # BEGIN SOLUTION play: Act, pull and learn, and keep a record.
    actions, rewards = [], []
    for _ in range(steps):
        action = agent.act()
        reward = pull(action)
        agent.update(action, reward)
        actions.append(action)
        rewards.append(reward)
    return np.array(actions), np.array(rewards)
    # END SOLUTION


def regret(means: np.ndarray, actions: np.ndarray) -> np.ndarray:
    """The total regret so far, after each step. The arguments are left unchanged.

    A step's regret is the best arm's true mean, less that of the arm that was pulled. `means` has
    shape (k,), or (steps, k) if the arms change: each step is then judged by its own row.
    """
    # BEGIN SOLUTION regret: Find each step's regret, and return the running total.
    steps = len(actions)
    if means.ndim == 1:
        means = np.tile(means, (steps, 1))
    return np.cumsum(means.max(axis=1) - means[np.arange(steps), actions])
    # END SOLUTION


def ips(
    actions: np.ndarray, rewards: np.ndarray, propensities: np.ndarray, target: np.ndarray
) -> float:
    """The inverse propensity estimate of the target policy's mean reward, from a log of n rows.

    In row i the old policy chose `actions[i]`, which it did with the chance `propensities[i]`, and
    got `rewards[i]`. `target` has shape (n, k): the new policy's chance of each arm in each row.
    No weight is clipped, and the arguments are left unchanged.
    """
    # BEGIN SOLUTION ips: Weight each reward, and average over the rows.
    weights = target[np.arange(len(actions)), actions] / propensities
    return float(np.mean(weights * rewards))
    # END SOLUTION


def snips(
    actions: np.ndarray, rewards: np.ndarray, propensities: np.ndarray, target: np.ndarray
) -> float:
    """Self-normalised `ips`: it divides by the sum of the weights. If that is 0, it returns 0."""
    # BEGIN SOLUTION ips: Return the weighted average of the rewards.
    weights = target[np.arange(len(actions)), actions] / propensities
    if weights.sum() == 0:
        return 0.0
    return float(np.sum(weights * rewards) / weights.sum())
    # END SOLUTION


def doubly_robust(
    actions: np.ndarray,
    rewards: np.ndarray,
    propensities: np.ndarray,
    target: np.ndarray,
    model: np.ndarray,
) -> float:
    """What a model expects of the target policy, plus the `ips` estimate of the model's error.

    `model` has shape (n, k): the reward that it predicts for each arm in each row. The other
    arguments are those of `ips`. All are left unchanged.
    """
    # BEGIN SOLUTION doubly_robust: Start from the model, and correct it with the log.
    rows = np.arange(len(actions))
    weights = target[rows, actions] / propensities
    predicted = np.sum(target * model, axis=1)
    errors = rewards - model[rows, actions]
    return float(np.mean(predicted + weights * errors))
    # END SOLUTION


# Going further. The rest is optional, and outside the 100 points.


class Exp3:
    """For rewards from 0 to 1, however they change. `H` holds the logarithms of the weights."""

    def __init__(self, k: int, *, gamma: float = 0.1, seed: int | None = None) -> None:
        self.k = k
        self.gamma = gamma
        self.H = np.zeros(k)
        self.rng = random.Random(seed)

    def probabilities(self) -> np.ndarray:
        """All arms share `gamma` equally, and the softmax of `H` shares out the rest."""
        # BEGIN SOLUTION extra_exp3: Mix the two.
        return (1 - self.gamma) * softmax(self.H) + self.gamma / self.k
        # END SOLUTION

    def act(self) -> int:
        """Draw an arm, with those probabilities."""
        # BEGIN SOLUTION extra_exp3: Draw the arm.
        return self.rng.choices(range(self.k), weights=self.probabilities().tolist())[0]
        # END SOLUTION

    def update(self, action: int, reward: float) -> None:
        """Raise this arm's `H` by gamma / k times the reward, divided by the arm's probability."""
        # BEGIN SOLUTION extra_exp3: Weight the reward, and add it.
        estimate = reward / self.probabilities()[action]
        self.H[action] += self.gamma / self.k * estimate
        # END SOLUTION


class SlidingUCB(UCB):
    """UCB that remembers only the last `window` pulls, of all arms together."""

    def __init__(
        self, k: int, *, c: float = 2.0, window: int = 100, seed: int | None = None
    ) -> None:
        super().__init__(k, c=c, seed=seed)
        self.window = window
        self.recent: deque[tuple[int, float]] = deque()  # (action, reward), the oldest first
        self.sums = np.zeros(k)  # for each arm's total reward in the window, if you want it

    def update(self, action: int, reward: float) -> None:
        """Afterwards `N` and `Q` hold each arm's count and average reward within the window.

        The window includes this pull. An arm with no pull in it has a `Q` of 0.
        """
        # BEGIN SOLUTION extra_sliding_ucb: Add this pull, and forget one that is now too old.
        self.recent.append((action, reward))
        self.N[action] += 1
        self.sums[action] += reward
        if len(self.recent) > self.window:
            old_action, old_reward = self.recent.popleft()
            self.N[old_action] -= 1
            self.sums[old_action] -= old_reward
        self.Q[:] = np.where(self.N > 0, self.sums / np.maximum(self.N, 1), 0.0)
        # END SOLUTION


class LinUCB:
    """UCB where an arm is a vector x of d features, and pays theta @ x on average."""

    def __init__(self, d: int, *, c: float = 1.0) -> None:
        self.c = c
        self.A = np.eye(d)
        self.b = np.zeros(d)

    def update(self, x: np.ndarray, reward: float) -> None:
        """Add the outer product of x with itself to `A`, and the reward times x to `b`."""
        # BEGIN SOLUTION extra_linucb: Add this pull to both.
        self.A += np.outer(x, x)
        self.b += reward * x
        # END SOLUTION

    def scores(self, features: np.ndarray) -> np.ndarray:
        """For each row x of `features`, which has shape (k, d): its estimate plus its bonus."""
        # BEGIN SOLUTION extra_linucb: Estimate theta, and score each arm.
        inverse = np.linalg.inv(self.A)
        theta = inverse @ self.b
        return np.array([theta @ x + self.c * np.sqrt(x @ inverse @ x) for x in features])
        # END SOLUTION
