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
        # TODO (estimates): Count the pull, choose the step size, and take the step.
        raise NotImplementedError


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
        # TODO (epsilon_greedy): Give the estimates their starting value.
        raise NotImplementedError

    def act(self) -> int:
        """With chance `epsilon`, any of the k arms. Otherwise the best by `Q` (section 2.2).

        Ties are broken at random. Values within 1e-8 of the best may count as tied.
        """
        # TODO (epsilon_greedy): Explore or exploit, and return the arm.
        raise NotImplementedError


def ucb_scores(Q: np.ndarray, N: np.ndarray, c: float) -> np.ndarray:
    """Each arm's estimate plus its bonus (equation 2.10). `Q` and `N` are left unchanged.

    t is the number of the pull that is being chosen: one more than all the pulls counted in `N`.
    An arm that has never been pulled scores `np.inf`, even if `c` is 0.
    """
    # TODO (ucb): Return one score for each arm.
    raise NotImplementedError


class UCB(Estimator):
    def __init__(self, k: int, *, c: float = 2.0, seed: int | None = None) -> None:
        super().__init__(k, seed=seed)
        self.c = c

    def act(self) -> int:
        """The arm with the highest score. Ties, as among untried arms, are broken at random."""
        # TODO (ucb): Score the arms, and return the best.
        raise NotImplementedError


def softmax(H: np.ndarray) -> np.ndarray:
    """Turn preferences into probabilities (equation 2.11). `H` is left unchanged.

    It must work for preferences of any size, such as 1000 or -1000.
    """
    # TODO (softmax): Return one probability for each arm.
    raise NotImplementedError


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
        # TODO (gradient): Draw the arm.
        raise NotImplementedError

    def update(self, action: int, reward: float) -> None:
        """Change every preference by equation 2.12, with the softmax of `H` as it is on entry.

        The baseline is the average of all earlier rewards, without this one. The very first reward
        is its own baseline, so it changes no preference. If `self.baseline` is False, it is 0.
        """
        # TODO (gradient): Move the preferences, and then the average reward.
        raise NotImplementedError


class Thompson:
    """Thompson sampling, for arms that pay 1 (a win) or 0 (a loss)."""

    def __init__(self, k: int, *, seed: int | None = None) -> None:
        self.k = k
        self.wins = np.zeros(k, dtype=int)
        self.losses = np.zeros(k, dtype=int)
        self.rng = random.Random(seed)

    def act(self) -> int:
        """Draw once from each arm's Beta(1 + wins, 1 + losses), and choose the largest draw."""
        # TODO (thompson): Draw a guess for each arm, and return the arm with the best.
        raise NotImplementedError

    def update(self, action: int, reward: float) -> None:
        """Count a win or a loss. The reward is 1 or 0, as an int or a float."""
        # TODO (thompson): Add to one of the counts.
        raise NotImplementedError


def play(pull: Callable[[int], float], agent: Any, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Let the agent learn for some steps, and return (actions, rewards), each with one per step.

    A step calls `agent.act`, then `pull(action)`, which gives the reward, and then `agent.update`,
    once each. Use nothing else of the agent. `steps` is at least 1, and may be many thousands.
    """
    # TODO (play): Act, pull and learn, and keep a record.
    raise NotImplementedError


def regret(means: np.ndarray, actions: np.ndarray) -> np.ndarray:
    """The total regret so far, after each step. The arguments are left unchanged.

    A step's regret is the best arm's true mean, less that of the arm that was pulled. `means` has
    shape (k,), or (steps, k) if the arms change: each step is then judged by its own row.
    """
    # TODO (regret): Find each step's regret, and return the running total.
    raise NotImplementedError


def ips(
    actions: np.ndarray, rewards: np.ndarray, propensities: np.ndarray, target: np.ndarray
) -> float:
    """The inverse propensity estimate of the target policy's mean reward, from a log of n rows.

    In row i the old policy chose `actions[i]`, which it did with the chance `propensities[i]`, and
    got `rewards[i]`. `target` has shape (n, k): the new policy's chance of each arm in each row.
    No weight is clipped, and the arguments are left unchanged.
    """
    # TODO (ips): Weight each reward, and average over the rows.
    raise NotImplementedError


def snips(
    actions: np.ndarray, rewards: np.ndarray, propensities: np.ndarray, target: np.ndarray
) -> float:
    """Self-normalised `ips`: it divides by the sum of the weights. If that is 0, it returns 0."""
    # TODO (ips): Return the weighted average of the rewards.
    raise NotImplementedError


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
    # TODO (doubly_robust): Start from the model, and correct it with the log.
    raise NotImplementedError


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
        # TODO (extra_exp3): Mix the two.
        raise NotImplementedError

    def act(self) -> int:
        """Draw an arm, with those probabilities."""
        # TODO (extra_exp3): Draw the arm.
        raise NotImplementedError

    def update(self, action: int, reward: float) -> None:
        """Raise this arm's `H` by gamma / k times the reward, divided by the arm's probability."""
        # TODO (extra_exp3): Weight the reward, and add it.
        raise NotImplementedError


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
        # TODO (extra_sliding_ucb): Add this pull, and forget one that is now too old.
        raise NotImplementedError


class LinUCB:
    """UCB where an arm is a vector x of d features, and pays theta @ x on average."""

    def __init__(self, d: int, *, c: float = 1.0) -> None:
        self.c = c
        self.A = np.eye(d)
        self.b = np.zeros(d)

    def update(self, x: np.ndarray, reward: float) -> None:
        """Add the outer product of x with itself to `A`, and the reward times x to `b`."""
        # TODO (extra_linucb): Add this pull to both.
        raise NotImplementedError

    def scores(self, features: np.ndarray) -> np.ndarray:
        """For each row x of `features`, which has shape (k, d): its estimate plus its bonus."""
        # TODO (extra_linucb): Estimate theta, and score each arm.
        raise NotImplementedError
