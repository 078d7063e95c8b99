"""Trains an agent with the student's loop, and judges its policy by the exact expected return.

Only the learning is left to chance. docs/labs/lab03.md has the measurements behind each margin.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, TableEnv, draw_grid, start_value

from .agents import AGENTS, UPDATE

ARROWS = {"↑": (-1, 0), "→": (0, 1), "↓": (1, 0), "←": (0, -1)}


def neighbor(chart: list[str], cell: int, arrow: str) -> int:
    """Where the arrow leads. At an edge or a wall (#), that is the same cell."""
    width = len(chart[0])
    row, column = cell // width + ARROWS[arrow][0], cell % width + ARROWS[arrow][1]
    is_open = 0 <= row < len(chart) and 0 <= column < width and chart[row][column] != "#"
    return row * width + column if is_open else cell


def starting_in(world: MDP, states: list[int]) -> MDP:
    return replace(world, start=np.bincount(states, minlength=world.n_states) / len(states))


@dataclass(frozen=True)
class Task:
    about: str
    make: Callable[[], MDP]
    symbols: str  # one for each action
    chart: list[str]  # the optimal policy
    key: str  # to the chart
    gamma: float
    max_steps: int
    budget: int  # of steps in all
    regret: float  # how far the learned policy may fall short of the best
    value_error: float = np.inf  # how far the table's value of the start may be from the truth
    exploring: float = 0.0  # an on-policy method is judged as it behaves, with this epsilon
    states: Any = ...  # the state in each cell of the chart. By default, all of them in order

    @cached_property
    def world(self) -> MDP:
        return self.make()

    @cached_property
    def policy(self) -> np.ndarray:
        actions = np.zeros(self.world.n_states, int)
        actions[self.states] = [max(self.symbols.find(cell), 0) for cell in "".join(self.chart)]
        return actions

    def learn(
        self, lab: Any, seed: int, agent: str, episodes: int, labels: Any, **rates: Any
    ) -> Any:
        """The learned table. With `decay`, the step size is n ** -decay."""
        if decay := rates.pop("decay", None):
            rates["alpha"] = lambda n: n**-decay
        getattr(lab, agent)(2, 2).act(0)  # finds a stub before any time goes into the world
        world = self.world.relabelled(labels)[0] if labels else self.world
        shape = world.n_states, world.n_actions
        learner = getattr(lab, agent)(*shape, gamma=self.gamma, seed=seed, **rates)
        lab.train(TableEnv(world, self.max_steps, self.budget), learner, episodes, seed=seed + 1)
        return np.add(learner.Q, learner.Q2) / 2 if agent == "DoubleQLearning" else learner.Q

    def table(self, result: Any, case: Case) -> np.ndarray:
        """The learned table, under the world's own labels."""
        Q = as_array(result, (self.world.n_states, self.world.n_actions), "Q")
        labels = case.inputs["labels"]
        return Q[np.ix_(*self.world.relabelled(labels)[1:])] if labels else Q

    def worth(self, policy: np.ndarray) -> float:
        return start_value(self.world, policy, self.gamma, epsilon=self.exploring, max_steps=200)

    def judge(self, result: Any, case: Case) -> None:
        Q, kind = self.table(result, case), "epsilon-greedy" if self.exploring else "greedy"
        best, got = self.worth(self.policy), self.worth(Q.argmax(axis=1))
        if got < best - self.regret:
            raise Wrong(
                f"expected the learned {kind} policy to be worth at least {best - self.regret:.3g} "
                f"(the best is worth {best:.3g}), but it is worth {got:.3g}"
            )
        values = (1 - self.exploring) * Q.max(axis=1) + self.exploring * Q.mean(axis=1)
        estimate = self.world.start @ values
        if abs(estimate - best) > self.value_error:
            raise Wrong(
                "the policy is good, but the values are off: on average, a starting state is "
                f"worth {best:.3g}, give or take {self.value_error}, but Q says {estimate:.3g}"
            )

    def picture(self, result: Any, case: Case) -> str:
        grid = replace(self.world, grid=self.chart, arrows=self.symbols)
        learned = self.table(result, case).argmax(axis=1)
        return f"{draw_grid(grid, learned[self.states], self.policy[self.states])}\n{self.key}"

    def story(self, agent: str, episodes: int, epsilon: float, **more: Any) -> str:
        alpha = f"lambda n: n ** -{more['decay']}" if "decay" in more else more.get("alpha", 0.5)
        return (
            f"train(env, {agent}(alpha={alpha}, gamma={self.gamma}, epsilon={epsilon}), {episodes})"
            f"\non {self.about}, with a time limit of {self.max_steps} steps"
        )

    def add_check(self, question: Question, method: str, title: str, **inputs: Any) -> None:
        """`inputs` holds the agent's settings, and any of the task's fields that differ."""
        task = replace(self, **{name: inputs.pop(name) for name in vars(self).keys() & inputs})
        shared = [] if method in ("double_q", "monte_carlo") else UPDATE
        inputs |= {"judge": task.judge, "story": task.story, "picture": task.picture}
        inputs |= {"needs": ["epsilon_greedy", *shared, method, "train"], "tries": 3, "seconds": 10}
        inputs |= {"agent": AGENTS[method], "labels": draw.seeds()}
        question.check(method, title, count=0, hidden=1, **inputs)(task.learn)
