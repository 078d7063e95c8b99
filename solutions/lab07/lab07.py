"""Lab 7: policy gradients for continuous control.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab07`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.
No function here may change an array that it is passed.
A theta, a state or an action that is written in whole numbers may come as an array of integers.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence

import gymnasium as gym
import numpy as np

MAX_MOVE = 0.025  # on each axis, in one step
START_DISTANCE = 0.9  # every start is farther than this from the origin
HORIZON = 40

# (states, actions, rewards), with one entry in each for every step
Episode = tuple[np.ndarray, np.ndarray, np.ndarray]


def coordinates(point: np.ndarray) -> list[float]:
    """A position's or an action's x and y. On two numbers, plain floats are quicker than NumPy."""
    return np.asarray(point).tolist()


class PointWorld(gym.Env):
    """A point in the square [-1, 1]^2, which should go to the origin. Subclasses add the reward."""

    def __init__(self) -> None:
        """Set `observation_space` and `action_space`: each a `Box` of shape (2,).

        Observations are from -1 to 1, and actions from -MAX_MOVE to MAX_MOVE. A Box holds float32
        unless you say otherwise. Either precision will do, if your observations have it too.
        """
        # BEGIN SOLUTION world_reset: Declare the two spaces.
        self.observation_space = gym.spaces.Box(-1.0, 1.0, (2,), np.float64)
        self.action_space = gym.spaces.Box(-MAX_MOVE, MAX_MOVE, (2,), np.float64)
        # END SOLUTION

    def draw_start(self) -> np.ndarray:
        """A point drawn uniformly from the part of the square beyond START_DISTANCE of the origin.

        Draw from `self.np_random`, so that the seed of `reset` decides the result.
        """
        # BEGIN SOLUTION world_reset: Draw points of the square until one is far enough out.
        while True:
            point = self.np_random.uniform(-1, 1, 2)
            if math.hypot(*point) > START_DISTANCE:
                return point
        # END SOLUTION

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple[np.ndarray, dict]:
        """Start an episode at `self.draw_start()`, and return (observation, info).

        Keep the position in `self.state`. The observation is the array [x, y], and `info` is a new,
        empty dict. With `options={"start": [x, y]}`, start this one episode there instead.
        `options` may also be None or empty.

        A `seed`, which may be 0, fixes all that follows, later episodes included. Pass it on to
        `gym.Env`'s own `reset`.
        """
        # BEGIN SOLUTION world_reset: Let gym.Env take the seed, and place the point.
        super().reset(seed=seed)
        if options and "start" in options:
            self.state = np.array(options["start"], dtype=float)
        else:
            self.state = self.draw_start()
        return self.state.copy(), {}
        # END SOLUTION

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict]:
        """Move, and return (observation, reward, terminated, truncated, info).

        Clip each axis of `action` to +-MAX_MOVE, and add it to the position. If that leaves the
        square (its edge is inside), the point goes to `self.draw_start()` and the episode goes on.
        The reward is `self.reward` of where the point ends up. Nothing terminates, and the time
        limit is left to `register_worlds`.

        Change neither `action` nor an observation that you returned before.
        """
        # BEGIN SOLUTION world_step: Clip, move, put the point back if it left, and pay.
        x, y = coordinates(self.state)
        dx, dy = coordinates(action)
        x += min(max(dx, -MAX_MOVE), MAX_MOVE)
        y += min(max(dy, -MAX_MOVE), MAX_MOVE)
        if abs(x) > 1 or abs(y) > 1:
            self.state = self.draw_start()
        else:
            self.state = np.array([x, y])
        return self.state.copy(), self.reward(self.state), False, False, {}
        # END SOLUTION

    @abstractmethod
    def reward(self, position: np.ndarray) -> float:
        """The reward for arriving at `position`. Write nothing here: each subclass has its own."""


class Chakra(PointWorld):
    def reward(self, position: np.ndarray) -> float:
        """Minus the distance from `position`, which is (x, y), to the origin."""
        # BEGIN SOLUTION rewards: Return chakra's reward.
        x, y = coordinates(position)
        return -math.hypot(x, y)
        # END SOLUTION


class VishamC(PointWorld):
    def reward(self, position: np.ndarray) -> float:
        """Minus (0.5 x^2 + 5 y^2), where `position` is (x, y)."""
        # BEGIN SOLUTION rewards: Return vishamC's reward.
        x, y = coordinates(position)
        return -(0.5 * x**2 + 5 * y**2)
        # END SOLUTION


def register_worlds() -> None:
    """Make "Chakra-v0" and "VishamC-v0" known to `gym.make`, each truncated after HORIZON steps."""
    # BEGIN SOLUTION world_register: Call gym.register once for each world.
    for name, world in (("Chakra-v0", Chakra), ("VishamC-v0", VishamC)):
        gym.register(name, entry_point=world, max_episode_steps=HORIZON)  # type: ignore[arg-type]
    # END SOLUTION


def feature_vector(state: np.ndarray) -> np.ndarray:
    """The features [x, y, 1] of a state. This is three times as quick as `np.append`."""
    return np.array([state[0], state[1], 1.0])


def policy_mean(theta: np.ndarray, state: np.ndarray) -> np.ndarray:
    """The mean action, theta^T [x, y, 1], which is not clipped (section 13.7).

    `theta` has shape (3, 2): a row for each of the features x, y and 1, and a column for each
    axis of the action. `state` is [x, y]. The result has shape (2,).
    """
    # BEGIN SOLUTION policy_mean: Weight the three features.
    return feature_vector(state).dot(theta)
    # END SOLUTION


def sample_action(theta: np.ndarray, state: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draw an action from the normal distribution around `policy_mean` (section 13.7).

    The covariance is the identity: each axis has its own noise, of standard deviation 1.
    Do not clip the action. That is the world's business.
    """
    # BEGIN SOLUTION sample_action: Add noise to the mean.
    return policy_mean(theta, state) + rng.standard_normal(2)
    # END SOLUTION


def log_prob(theta: np.ndarray, state: np.ndarray, action: np.ndarray) -> float:
    """The natural logarithm of the policy's density at `action` (equation 13.19, on two axes).

    Include the constant. The result must be finite however far the action is from the mean.
    """
    # BEGIN SOLUTION log_prob: Work out the logarithm on paper, and return it.
    mean = policy_mean(theta, state)
    return -0.5 * np.sum((action - mean) ** 2) - np.log(2 * np.pi)
    # END SOLUTION


def grad_log_prob(theta: np.ndarray, state: np.ndarray, action: np.ndarray) -> np.ndarray:
    """The score: the gradient of `log_prob` with respect to `theta` (exercise 13.4).

    It has theta's shape. Take it at `action` as it is given, and neither clip nor normalise.
    """
    # BEGIN SOLUTION grad_log_prob: Differentiate the log-density on paper, and return that.
    mean = policy_mean(theta, state)
    return np.multiply.outer(feature_vector(state), action - mean)
    # END SOLUTION


def rollout(
    env: gym.Env, theta: np.ndarray, rng: np.random.Generator, seed: int | None = None
) -> Episode:
    """Play one episode with `sample_action`, and return (states, actions, rewards).

    Reset once, with `seed`. Stop when `env` terminates or truncates, however long that takes.
    Entry t holds the state in which action t was drawn, that action as it was drawn, and the reward
    that it earned. So the shapes are (T, 2), (T, 2) and (T,), and the final state is left out.
    `env.step` gets each action unclipped.
    """
    # BEGIN SOLUTION rollout: Act and record until the episode is over.
    states, actions, rewards = [], [], []
    state, _ = env.reset(seed=seed)
    while True:
        action = sample_action(theta, state, rng)
        next_state, reward, terminated, truncated, _ = env.step(action)
        states.append(state)
        actions.append(action)
        rewards.append(reward)
        if terminated or truncated:
            return np.array(states), np.array(actions), np.array(rewards)
        state = next_state
    # END SOLUTION


def rewards_to_go(rewards: np.ndarray, gamma: float) -> np.ndarray:
    """Each step's return: entry t is rewards[t] + gamma rewards[t + 1] + ... (section 13.3).

    `gamma` is from 0 to 1, both included. The rewards may be integers.
    """
    # BEGIN SOLUTION rewards_to_go: Return one discounted sum for each step.
    returns = np.zeros(len(rewards))
    G = 0.0
    for t in reversed(range(len(rewards))):
        G = rewards[t] + gamma * G
        returns[t] = G
    return returns
    # END SOLUTION


def baseline(returns: Sequence[np.ndarray]) -> np.ndarray:
    """The batch's mean return at each time step (section 13.4).

    `returns` is a list with each episode's rewards-to-go. The lengths may differ: entry t of the
    result is the mean over the episodes that have a step t. It is as long as the longest of them.
    """
    # BEGIN SOLUTION baseline: Average across the episodes, one time step at a time.
    longest = max(len(G) for G in returns)
    return np.array([np.mean([G[t] for G in returns if t < len(G)]) for t in range(longest)])
    # END SOLUTION


def batch_gradient(
    theta: np.ndarray, episodes: Sequence[Episode], gamma: float, use_baseline: bool = True
) -> np.ndarray:
    """REINFORCE's estimate of the gradient, in theta's shape (sections 13.3 and 13.4).

    Within an episode, sum each step's score times its advantage: the reward-to-go minus the
    baseline of that time step, or the reward-to-go alone if not `use_baseline`. Then take the mean
    over the episodes, whose lengths may differ.

    Use the actions as they were drawn. There is no further factor gamma^t, and no normalising.
    """
    # BEGIN SOLUTION batch_gradient: Weight each score by its advantage, sum, and average.
    returns = [rewards_to_go(rewards, gamma) for _, _, rewards in episodes]
    b = baseline(returns)
    gradient = np.zeros(theta.shape)
    for (states, actions, _), G in zip(episodes, returns, strict=True):
        advantages = G - b[: len(G)] if use_baseline else G
        scores = [grad_log_prob(theta, states[t], actions[t]) for t in range(len(G))]
        gradient += np.tensordot(advantages, scores, axes=1)  # sum of advantages[t] * scores[t]
    return gradient / len(episodes)
    # END SOLUTION


def normalize(gradient: np.ndarray) -> np.ndarray:
    """The gradient divided by (its length + 1e-8).

    Its length is the square root of the sum of the squares of all its entries.
    """
    # BEGIN SOLUTION normalize: Keep the direction, and make the length all but 1.
    return gradient / (np.linalg.norm(gradient) + 1e-8)
    # END SOLUTION


def train(
    env: gym.Env,
    theta: np.ndarray,
    iterations: int,
    *,
    batch_size: int = 50,
    step_size: float = 0.1,
    gamma: float = 0.9,
    use_baseline: bool = True,
    seed: int | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Improve `theta` by gradient ascent. Return the new theta, and the learning curve.

    Each iteration plays `batch_size` new episodes with the current theta, takes their gradient,
    normalises it, and moves theta by `step_size` along it. The curve has one number for each
    iteration: the mean undiscounted return of its batch.

    Call `rollout` and `batch_gradient`: the checks put stand-ins in their place. Only the very
    first rollout gets `seed`, which may be 0. Make one generator for the actions, and keep it.
    `seed` need not fix that generator, but runs repeat only if it does.
    """
    # BEGIN SOLUTION train: Collect a batch, take one step uphill, and repeat.
    # The world draws its starts from `seed` too. A child of it gives the noise its own stream.
    rng = np.random.default_rng(np.random.SeedSequence(seed).spawn(1)[0])
    curve = []
    for _ in range(iterations):
        episodes = []
        for _ in range(batch_size):
            episodes.append(rollout(env, theta, rng, seed))
            seed = None
        gradient = batch_gradient(theta, episodes, gamma, use_baseline)
        theta = theta + step_size * normalize(gradient)
        curve.append(np.mean([np.sum(rewards) for _, _, rewards in episodes]))
    return theta, np.array(curve)
    # END SOLUTION


def try_settings(
    name: str, *, batch_size: int, step_size: float, gamma: float, runs: int = 3
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Train in the world `name` on 1,500 episodes, `runs` times, and print what each policy earns.

    Returns each run's theta, and each run's curve. This is for your own tuning, and is not graded.
    Every policy is scored from the same 500 starts. That is fair for comparing tries, but all the
    scores may be a little high or low: by about 0.2 on chakra, and 1 on vishamC.
    """
    env = gym.make(name)
    thetas, curves, scores = [], [], []
    for run in range(runs):
        theta, curve = train(
            env,
            np.zeros((3, 2)),
            1500 // batch_size,
            batch_size=batch_size,
            step_size=step_size,
            gamma=gamma,
            seed=run,
        )
        thetas.append(theta)
        curves.append(curve)
        rng = np.random.default_rng(run)
        tests = [rollout(env, theta, rng, seed) for seed in range(1000, 1500)]
        scores.append(np.mean([np.sum(rewards) for _, _, rewards in tests]))
    print(
        f"{name}, batch size {batch_size}, step size {step_size}, gamma {gamma}: "
        f"mean return {np.mean(scores):.1f}, runs {np.round(scores, 1)}"
    )
    return thetas, curves
