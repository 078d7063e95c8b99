"""Lab 4: planning with learned and given models.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab04`.

Keep the names and signatures. Beyond that the file is yours: add helpers, or rewrite what is given.
"""

import heapq
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

Pair = tuple[int, int]  # (state, action)
Outcome = tuple[float, int, bool]  # (reward, next_state, terminated)
Transition = tuple[float, int, float, bool]  # (prob, next_state, reward, terminated)
Model = Mapping[int, Mapping[int, Sequence[Transition]]]  # Gymnasium's P[state][action]
Hand = tuple[int, bool]  # (sum, usable_ace)

STICK, HIT = 0, 1


class Planner:
    """What the agents share: a table of action values, and epsilon-greedy behaviour.

    `alpha` is the step size, `gamma` the discount, and `epsilon` the chance of exploring.
    """

    def __init__(
        self,
        n_states: int,
        n_actions: int,
        *,
        planning_steps: int = 10,
        alpha: float = 1.0,
        gamma: float = 0.99,
        epsilon: float = 0.1,
        seed: int | None = None,
    ) -> None:
        self.Q = np.zeros((n_states, n_actions))
        self.updates = 0  # how many times an entry of Q has been updated, directly or by planning
        self.planning_steps = planning_steps
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon = epsilon
        self.rng = random.Random(seed)  # for single draws, far quicker than NumPy's generators

    def best_value(self, state: int) -> float:
        """The largest value in Q[state]. On a few numbers, this is far quicker than `np.max`."""
        return max(self.Q[state].tolist())

    def act(self, state: int) -> int:
        """Draw an action epsilon-greedily, breaking ties at random."""
        q = self.Q[state].tolist()  # on a few numbers, lists are quicker than NumPy
        if self.rng.random() < self.epsilon:
            return self.rng.randrange(len(q))
        top = max(q)
        if q.count(top) == 1:
            return q.index(top)
        return self.rng.choice([action for action in range(len(q)) if q[action] == top])

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Learn from one real step, and then plan."""
        raise NotImplementedError("leave this as it is: the subclasses supply observe")


class DynaQ(Planner):
    def __init__(self, n_states: int, n_actions: int, **settings: Any) -> None:
        super().__init__(n_states, n_actions, **settings)
        self.model: dict[Pair, Outcome] = {}
        self.pairs: list[Pair] = []  # the model's keys, in a form that is quick to draw from

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Make one direct Q-learning update, then `planning_steps` from the model (section 8.2).

        The model holds each pair's last outcome, with its `terminated` flag: a step that is
        terminated is worth its reward alone. Each planning step draws its pair independently and
        uniformly from the distinct pairs seen so far, this one included. Every update uses `alpha`
        and adds 1 to `updates`.
        """

        # BEGIN SOLUTION dyna_q: Remember the step, learn from it, and replay remembered steps.
        def update(state: int, action: int) -> None:
            reward, next_state, terminated = self.model[state, action]
            target = reward if terminated else reward + self.gamma * self.best_value(next_state)
            self.Q[state, action] += self.alpha * (target - self.Q[state, action])
            self.updates += 1

        if (state, action) not in self.model:
            self.pairs.append((state, action))
        self.model[state, action] = reward, next_state, terminated

        update(state, action)  # the direct update, since the model now holds the real step
        for pair in self.rng.choices(self.pairs, k=self.planning_steps):
            update(*pair)
        # END SOLUTION


class PrioritizedSweeping(Planner):
    def __init__(
        self, n_states: int, n_actions: int, *, threshold: float = 1e-4, **settings: Any
    ) -> None:
        super().__init__(n_states, n_actions, **settings)
        self.threshold = threshold
        self.model: dict[Pair, Outcome] = {}
        self.predecessors: defaultdict[int, set[Pair]] = defaultdict(set)  # by next state
        self.queue: list[tuple[float, Pair]] = []  # for heapq, which pops the smallest entry

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Store the step, queue it, and update the pairs that matter most (section 8.4).

        The model is Dyna-Q's, and there is no direct update. A pair is queued when its absolute
        TD error exceeds `threshold`, with that absolute error as its priority. If it is in the
        queue already, keep both entries, or one with the larger priority.

        Then make at most `planning_steps` updates with `alpha`, largest priority first, each
        adding 1 to `updates`. After each, consider every predecessor of that pair's state for the
        queue. A popped pair whose error is no longer above the threshold is skipped, and costs no
        planning step. What is left in the queue waits for the next call.
        """

        # BEGIN SOLUTION prioritized_sweeping: Remember and queue the step, then work off the queue.
        def td_error(state: int, action: int) -> float:
            reward, next_state, terminated = self.model[state, action]
            target = reward if terminated else reward + self.gamma * self.best_value(next_state)
            return target - self.Q[state, action]

        def consider(state: int, action: int) -> None:
            priority = abs(td_error(state, action))
            if priority > self.threshold:
                heapq.heappush(self.queue, (-priority, (state, action)))

        self.model[state, action] = reward, next_state, terminated
        self.predecessors[next_state].add((state, action))
        consider(state, action)

        steps = 0
        while self.queue and steps < self.planning_steps:
            _, (state, action) = heapq.heappop(self.queue)
            delta = td_error(state, action)  # afresh: Q may have moved since the pair was queued
            if abs(delta) <= self.threshold:
                continue
            self.Q[state, action] += self.alpha * delta
            self.updates += 1
            steps += 1
            for predecessor in self.predecessors[state]:
                consider(*predecessor)
        # END SOLUTION


class ExpectedDyna(Planner):
    def __init__(self, n_states: int, n_actions: int, **settings: Any) -> None:
        super().__init__(n_states, n_actions, **settings)
        self.counts: defaultdict[Pair, Counter[Outcome]] = defaultdict(Counter)
        self.pairs: list[Pair] = []  # the keys of `counts`, in a form that is quick to draw from

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Make one direct update, and then `planning_steps` expected updates (section 8.5).

        The direct update is Q-learning's, with `alpha`. The model counts how often each pair has
        had each outcome (reward, next_state, terminated). An expected update has step size 1: it
        sets the pair's value to the mean of its outcomes' targets, weighted by their counts.
        Pairs are drawn as in Dyna-Q, and every update of either kind adds 1 to `updates`.
        """

        # BEGIN SOLUTION expected_dyna: Learn from the step, count it, and plan from the counts.
        def target(reward: float, next_state: int, terminated: bool) -> float:
            return reward if terminated else reward + self.gamma * self.best_value(next_state)

        outcome = reward, next_state, terminated
        self.Q[state, action] += self.alpha * (target(*outcome) - self.Q[state, action])
        self.updates += 1

        if (state, action) not in self.counts:
            self.pairs.append((state, action))
        self.counts[state, action][outcome] += 1

        for state, action in self.rng.choices(self.pairs, k=self.planning_steps):
            counts = self.counts[state, action]
            total = sum(count * target(*outcome) for outcome, count in counts.items())
            self.Q[state, action] = total / counts.total()
            self.updates += 1
        # END SOLUTION


def greedy_return(P: Model, Q: np.ndarray, starts: Sequence[int], max_steps: int = 200) -> float:
    """The mean undiscounted return of the greedy policy, over one episode from each start.

    `P` is deterministic: `P[state][action]` is `[(1.0, next_state, reward, terminated)]`
    (section 8.1). Of several best actions, take the first. An episode ends when it is terminated,
    or after `max_steps` steps, and then counts with the rewards that it had collected.
    `P` and `Q` are left unchanged.
    """
    # BEGIN SOLUTION greedy_return: Follow the greedy actions from each start, and average.
    policy = np.argmax(Q, axis=1)
    total = 0.0
    for state in starts:
        for _ in range(max_steps):
            [(_prob, next_state, reward, terminated)] = P[state][policy[state]]
            total += reward
            if terminated:
                break
            state = next_state
    return total / len(starts)
    # END SOLUTION


def policy_value(P: Model, policy: Sequence[int], gamma: float) -> np.ndarray:
    """Each state's value under a policy, exact to 1e-8, for 0 <= gamma < 1 (section 4.1).

    `policy[state]` is the action taken there. `P[state][action]` lists its outcomes as (prob,
    next_state, reward, terminated), and is left unchanged. A next state may be listed more than
    once. An outcome that is terminated is worth its reward alone.
    """
    # BEGIN SOLUTION policy_value: Solve the policy's Bellman equations, or iterate them.
    n_states = len(P)
    rewards, moves = np.zeros(n_states), np.zeros((n_states, n_states))
    for state, action in enumerate(policy):
        for prob, next_state, reward, terminated in P[state][action]:
            rewards[state] += prob * reward
            if not terminated:
                moves[state, next_state] += prob
    # V = rewards + gamma * moves @ V is linear in V.
    return np.linalg.solve(np.eye(n_states) - gamma * moves, rewards)
    # END SOLUTION


class BlackjackSimulator:
    """A sample model of blackjack against one dealer's card (section 8.1 and example 5.1).

    `draw()` gives a new card, 1 (an ace) to 10. A hand is the tuple (sum, usable_ace): an ace is
    usable while it counts as 11 without taking the sum above 21. Naturals are nothing special.
    """

    def __init__(self, dealer_card: int, draw: Callable[[], int]) -> None:
        self.dealer_card = dealer_card
        self.draw = draw

    def hit(self, hand: Hand) -> Hand:
        """The hand after one more card. Any sum above 21 stands for a bust."""
        # BEGIN SOLUTION simulator: Draw a card, and count an ace as 11 if that fits.
        total, usable_ace = hand
        card = self.draw()
        low = total + card - (10 if usable_ace else 0)  # with every ace counted as 1
        if (usable_ace or card == 1) and low <= 11:
            return low + 10, True
        return low, False
        # END SOLUTION

    def stick(self, hand: Hand) -> int:
        """Play out the dealer against a hand that is not bust: +1 for a win, 0 a draw, -1 a loss.

        Each call starts from `dealer_card` alone and draws new cards. The dealer's aces count as
        the player's do, and the dealer sticks on every 17 or more, with a usable ace or without.
        """
        # BEGIN SOLUTION simulator: Let the dealer draw, then compare the sums.
        dealer = (11, True) if self.dealer_card == 1 else (self.dealer_card, False)
        while dealer[0] < 17:
            dealer = self.hit(dealer)
        if dealer[0] > 21 or hand[0] > dealer[0]:
            return 1
        return 0 if hand[0] == dealer[0] else -1
        # END SOLUTION


def rollout(
    simulator: BlackjackSimulator, hand: Hand, base_policy: Callable[[Hand], int], m: int
) -> tuple[int, list[float]]:
    """Choose an action by simulation, and return (action, means) (section 8.10).

    For each first action, STICK and HIT, play `m` hands that start with it and then follow
    `base_policy(hand)`. `means[action]` is their mean payoff, and the action returned has the
    larger mean (either, if they tie). Use only the simulator's `hit` and `stick`. A bust pays -1,
    and is passed to neither.
    """

    # BEGIN SOLUTION rollout: Play m hands for each first action, and compare their means.
    def play(hand: Hand, action: int) -> float:
        while action == HIT:
            hand = simulator.hit(hand)
            if hand[0] > 21:
                return -1
            action = base_policy(hand)
        return simulator.stick(hand)

    means = [sum(play(hand, action) for _ in range(m)) / m for action in (STICK, HIT)]
    return means.index(max(means)), means
    # END SOLUTION


def uct(
    simulator: BlackjackSimulator, hand: Hand, simulations: int, c: float = 1.0
) -> tuple[int, list[int], list[float]]:
    """Choose an action by tree search, and return (action, visits, means) (section 8.11).

    Each call starts with an empty tree, which gets one node for each hand that it meets, by
    whatever path. A node takes its untried actions first, in any order. After that it takes the
    action with the largest mean + c * sqrt(ln(N) / n), where n is that action's visits and N the
    node's (N + 1 is fine too). Each simulation follows this rule to the end of the hand, and its
    payoff counts for every action on its way. Use the simulator as `rollout` does.

    `visits` and `means` are the root's, by action. The action returned is the most visited one.
    Ties go either way, here and in the rule.
    """
    # BEGIN SOLUTION uct: Run the simulations, and report on the root.
    visits: dict[Hand, list[int]] = defaultdict(lambda: [0, 0])
    means: dict[Hand, list[float]] = defaultdict(lambda: [0.0, 0.0])

    def score(hand: Hand, action: int) -> float:
        n, N = visits[hand][action], sum(visits[hand])
        if n == 0:
            return math.inf
        return means[hand][action] + c * math.sqrt(math.log(N) / n)

    def simulate(hand: Hand) -> float:
        if hand[0] > 21:
            return -1
        action = HIT if score(hand, HIT) > score(hand, STICK) else STICK
        payoff = simulate(simulator.hit(hand)) if action == HIT else simulator.stick(hand)
        visits[hand][action] += 1
        means[hand][action] += (payoff - means[hand][action]) / visits[hand][action]
        return payoff

    for _ in range(simulations):
        simulate(hand)
    return visits[hand].index(max(visits[hand])), visits[hand], means[hand]
    # END SOLUTION


def optimistic_bound(desc: Sequence[str], gamma: float) -> np.ndarray:
    """A value for each state of a frozen lake that is never below the optimal one (section 8.7).

    `desc` holds the map's rows, of the letters S, F, H and G. The map need not be square, and its
    one goal may be anywhere. The result is flat: a cell's state is row * width + column.
    Holes and the goal get 0. Any other cell gets gamma ** (d - 1), where d is its Manhattan
    distance to the goal.
    """
    # BEGIN SOLUTION bound: Find the goal, and value each cell by its distance from there.
    cells = np.array([list(row) for row in desc])
    [(goal_row, goal_column)] = np.argwhere(cells == "G")
    rows, columns = np.indices(cells.shape)
    distance = abs(rows - goal_row) + abs(columns - goal_column)
    on_ice = (cells != "H") & (cells != "G")
    bound = np.zeros(cells.shape)
    bound[on_ice] = gamma ** (distance[on_ice] - 1)
    return bound.ravel()
    # END SOLUTION


def sweep(P: Model, V: np.ndarray, states: Iterable[int], gamma: float) -> None:
    """Back up each of `states`, any iterable, in `V` itself and in order (sections 4.4 and 4.5).

    A backup sets a state's value to the best of its actions' expected targets. It sees the
    backups before it. `P` is as in `policy_value`: a terminated outcome is worth its reward alone.
    """

    # BEGIN SOLUTION sweep: Replace each state's value by that of its best action.
    def action_value(state: int, action: int) -> float:
        value = 0.0
        for prob, next_state, reward, terminated in P[state][action]:
            value += prob * (reward if terminated else reward + gamma * V[next_state])
        return value

    for state in states:
        V[state] = max(action_value(state, action) for action in P[state])
    # END SOLUTION


def rtdp_trial(
    P: Model,
    V: np.ndarray,
    start: int,
    gamma: float,
    rng: np.random.Generator,
    max_steps: int = 2000,
) -> list[int]:
    """Run one trial of real-time DP, and return the states that it updated, in order (section 8.7).

    Back up the current state in `V` itself, as `sweep` would. Then take a greedy action, for the
    values before that backup or after it, and draw its outcome by its probability with `rng`.
    Stop when an outcome is terminated, without a backup of the state that it leads to, or after
    `max_steps` updates. A state that is updated twice is listed twice.
    """

    # BEGIN SOLUTION rtdp: Back up, move greedily, and repeat until the trial ends.
    def action_value(state: int, action: int) -> float:
        value = 0.0
        for prob, next_state, reward, terminated in P[state][action]:
            value += prob * (reward if terminated else reward + gamma * V[next_state])
        return value

    updated = []
    state = start
    for _ in range(max_steps):
        q = [action_value(state, action) for action in P[state]]
        V[state] = max(q)
        updated.append(state)
        action = q.index(max(q))
        _prob, next_state, _reward, terminated = draw_outcome(P[state][action], rng)
        if terminated:
            break
        state = next_state
    return updated
    # END SOLUTION


def draw_outcome(outcomes: Sequence[Transition], rng: np.random.Generator) -> Transition:
    """One of `P[state][action]`, drawn by its probability. Far quicker than `rng.choice`."""
    ticket = rng.random()
    for outcome in outcomes:
        ticket -= outcome[0]
        if ticket < 0:
            break
    return outcome


# Going further. The rest is optional, and outside the 100 points.


class DynaQPlus(Planner):
    def __init__(
        self, n_states: int, n_actions: int, *, kappa: float = 1e-3, **settings: Any
    ) -> None:
        super().__init__(n_states, n_actions, **settings)
        self.kappa = kappa
        self.model: dict[Pair, Outcome] = {}
        self.pairs: list[Pair] = []
        self.clock = 0
        self.last_tried: dict[Pair, int] = {}

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Dyna-Q, with a bonus for pairs that have not been tried for long (section 8.3).

        The clock counts real steps, this one included, across all episodes. In planning, and only
        there, a pair's reward is raised by kappa * sqrt(tau), where tau is the clock less its
        reading when the pair was last really tried. The first time that the agent acts in a state,
        the other actions there join the model as if tried at time 0: they pay 0, stay in that
        state and do not terminate.
        """

        # BEGIN SOLUTION extra_dyna_q_plus: Keep the clock and the model, and plan with the bonus.
        def update(state: int, action: int) -> None:
            reward, next_state, terminated = self.model[state, action]
            tau = self.clock - self.last_tried[state, action]
            reward += self.kappa * math.sqrt(tau)
            target = reward if terminated else reward + self.gamma * self.best_value(next_state)
            self.Q[state, action] += self.alpha * (target - self.Q[state, action])
            self.updates += 1

        self.clock += 1
        if (state, action) not in self.model:
            for untried in range(self.Q.shape[1]):
                self.pairs.append((state, untried))
                self.model[state, untried] = 0.0, state, False
                self.last_tried[state, untried] = 0
        self.model[state, action] = reward, next_state, terminated
        self.last_tried[state, action] = self.clock

        update(state, action)  # the direct update: tau is 0, so there is no bonus
        for pair in self.rng.choices(self.pairs, k=self.planning_steps):
            update(*pair)
        # END SOLUTION


class SampleDyna(Planner):
    def __init__(self, n_states: int, n_actions: int, **settings: Any) -> None:
        super().__init__(n_states, n_actions, **settings)
        self.history: defaultdict[Pair, list[Outcome]] = defaultdict(list)
        self.pairs: list[Pair] = []

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        """Expected Dyna, with three sample updates in place of each expected one (section 8.5).

        Each planning step draws one pair, and updates it three times with `alpha`. Each time it
        draws a new outcome, in proportion to how often the pair has had it. Every update, the
        direct one included, adds 1 to `updates`.
        """

        # BEGIN SOLUTION extra_sample_dyna: Learn from the step, record it, and plan from samples.
        def update(state: int, action: int, outcome: Outcome) -> None:
            reward, next_state, terminated = outcome
            target = reward if terminated else reward + self.gamma * self.best_value(next_state)
            self.Q[state, action] += self.alpha * (target - self.Q[state, action])
            self.updates += 1

        update(state, action, (reward, next_state, terminated))

        if (state, action) not in self.history:
            self.pairs.append((state, action))
        # A uniform draw from all of a pair's outcomes, repeats included, follows their counts.
        self.history[state, action].append((reward, next_state, terminated))

        for state, action in self.rng.choices(self.pairs, k=self.planning_steps):
            for outcome in self.rng.choices(self.history[state, action], k=3):
                update(state, action, outcome)
        # END SOLUTION


def labeled_rtdp_trial(
    P: Model,
    V: np.ndarray,
    solved: set[int],
    start: int,
    gamma: float,
    rng: np.random.Generator,
    tolerance: float = 1e-4,
    max_steps: int = 2000,
) -> list[int]:
    """One trial of labeled RTDP (see the handout). Return the states updated, in order.

    Move as `rtdp_trial` does, but also stop on reaching a state in `solved`, without a backup.
    Then test the trial's states from last to first. A test explores what greedy actions can reach
    from its state. It goes around solved states and terminated outcomes, and not beyond a state
    whose backup would move it by more than `tolerance`. If it finds no such state, all that it
    explored join `solved`. Otherwise all of them are backed up, in any order, and testing stops.
    """

    # BEGIN SOLUTION extra_labeled_rtdp: Run a trial, then label the states that have settled.
    def action_value(state: int, action: int) -> float:
        value = 0.0
        for prob, next_state, reward, terminated in P[state][action]:
            value += prob * (reward if terminated else reward + gamma * V[next_state])
        return value

    def greedy(state: int) -> tuple[int, float]:
        """A greedy action, and its value."""
        q = [action_value(state, action) for action in P[state]]
        return q.index(max(q)), max(q)

    def explore(root: int) -> tuple[list[int], bool]:
        """The unsolved states that greedy actions can reach, and whether all have settled."""
        explored, seen, settled = [root], {root}, True
        for state in explored:  # it grows on the way
            action, value = greedy(state)
            if abs(value - V[state]) > tolerance:
                settled = False
                continue
            for prob, next_state, _, terminated in P[state][action]:
                if prob > 0 and not (terminated or next_state in solved or next_state in seen):
                    seen.add(next_state)
                    explored.append(next_state)
        return explored, settled

    updated: list[int] = []
    state, terminated = start, False
    while not terminated and state not in solved and len(updated) < max_steps:
        action, V[state] = greedy(state)
        updated.append(state)
        _, state, _, terminated = draw_outcome(P[state][action], rng)

    for root in reversed(updated):
        if root in solved:
            continue
        explored, settled = explore(root)
        if not settled:
            explored.reverse()  # the farthest first, so that news travels back at once
            for state in explored:
                _, V[state] = greedy(state)
            return updated + explored
        solved.update(explored)
    return updated
    # END SOLUTION
