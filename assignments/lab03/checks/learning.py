"""The agents, trained by the student's loop, against the optimum from dynamic programming.

A learned policy is judged by its exact expected return, so only the learning is left to chance.
docs/labs/lab03.md has the measurements behind each margin.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw
from rlgrade.checks.model import LEARNING_SECONDS, Case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, TableEnv, draw_grid, start_value

NEEDS = {
    "Sarsa": ["step_size", "td_update", "sarsa"],
    "ExpectedSarsa": ["step_size", "td_update", "expected_sarsa"],
    "QLearning": ["step_size", "td_update", "q_learning"],
    "DoubleQLearning": ["double_q"],
    "MonteCarlo": ["monte_carlo"],
}


def starting_in(world: MDP, states: list[int]) -> MDP:
    return replace(world, start=np.bincount(states, minlength=world.n_states) / len(states))


@dataclass(frozen=True)
class Task:
    """A world, and its optimal policy drawn with a symbol for each action."""

    about: str
    make: Callable[[], MDP]
    symbols: str
    states: list[int]  # the state in each cell, row by row
    rows: list[str]
    key: str
    gamma: float
    max_steps: int
    budget: int  # of steps in all

    @cached_property
    def world(self) -> MDP:
        return self.make()

    @cached_property
    def policy(self) -> np.ndarray:
        actions = np.zeros(self.world.n_states, int)
        actions[self.states] = [max(self.symbols.find(cell), 0) for cell in "".join(self.rows)]
        return actions

    def learn(
        self, lab: Any, seed: int, agent: str, episodes: int, labels: Any, **rates: Any
    ) -> Any:
        """The learned table. With `decay`, the step size is n ** -decay."""
        if decay := rates.pop("decay", None):
            rates["alpha"] = lambda n: n**-decay
        kind, settings = getattr(lab, agent), {"gamma": self.gamma, **rates}
        # Two steps show whether a stub is in the way, before any time goes into the world.
        corridor = MDP.from_rows(
            [(0, 0, 1, 1, 0, False), (1, 1, 1, 1, 0, True), (0, 1, 1, 1, 0, False)]
        )
        lab.train(TableEnv(corridor, budget=100), kind(2, 2, seed=seed, **settings), 1, seed=seed)

        world = self.world.relabelled(labels)[0] if labels else self.world
        learner = kind(world.n_states, world.n_actions, seed=seed + 1, **settings)
        lab.train(TableEnv(world, self.max_steps, self.budget), learner, episodes, seed=seed + 2)
        return np.add(learner.Q, learner.Q2) / 2 if agent == "DoubleQLearning" else learner.Q

    def table(self, result: Any, case: Case) -> np.ndarray:
        """The learned table, under the world's own labels."""
        Q = as_array(result, (self.world.n_states, self.world.n_actions), "Q")
        if labels := case.inputs["labels"]:
            return Q[np.ix_(*self.world.relabelled(labels)[1:])]
        return Q

    def picture(self, result: Any, case: Case) -> str:
        grid = replace(self.world, grid=self.rows, arrows=self.symbols)
        learned = self.table(result, case).argmax(axis=1)
        return f"{draw_grid(grid, learned[self.states], self.policy[self.states])}\n{self.key}"

    def story(self, agent: str, episodes: int, epsilon: float, **more: Any) -> str:
        alpha = f"lambda n: n ** -{more['decay']}" if "decay" in more else more.get("alpha", 0.5)
        return (
            f"train(env, {agent}(alpha={alpha}, gamma={self.gamma}, epsilon={epsilon}), {episodes})"
            f"\non {self.about}, with a time limit of {self.max_steps} steps"
        )

    def add_check(
        self,
        question: Question,
        agent: str,
        title: str,
        regret: float,
        on_policy: bool = False,
        value_error: float | None = None,
        **inputs: Any,
    ) -> None:
        """The learned policy may fall short of the best by `regret`.

        An on-policy method is judged as it behaves, still exploring. With `value_error`, the
        table's estimate of the start's value must be that close to the truth as well.
        """
        epsilon, kind = (inputs["epsilon"], "epsilon-greedy") if on_policy else (0.0, "greedy")

        def worth(policy: np.ndarray) -> float:
            return start_value(self.world, policy, self.gamma, epsilon=epsilon, max_steps=200)

        def judge(result: Any, case: Case) -> None:
            Q = self.table(result, case)
            best, got = worth(self.policy), worth(Q.argmax(axis=1))
            if got < best - regret:
                raise Wrong(
                    f"expected the learned {kind} policy to be worth at least {best - regret:.3g} "
                    f"(the best is worth {best:.3g}), but it is worth {got:.3g}"
                )
            estimate = self.world.start @ Q.max(axis=1)
            if value_error is not None and abs(estimate - best) > value_error:
                raise Wrong(
                    "the policy is good, but the values are off: averaged over the starting "
                    f"squares, the best action should be worth {best:.3g}, give or take "
                    f"{value_error}, but Q says {estimate:.3g}"
                )

        question.check(
            NEEDS[agent][-1],
            title,
            judge=judge,
            story=self.story,
            picture=self.picture,
            needs=["epsilon_greedy", *NEEDS[agent], "train"],
            tries=3,
            seconds=LEARNING_SECONDS,
            count=0,
            hidden=1,
            labels=draw.seeds(),
            agent=agent,
            **inputs,
        )(lambda lab, seed, **settings: self.learn(lab, seed, **settings))
