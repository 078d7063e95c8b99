"""SARSA, Expected SARSA and Q-learning: `next_value` alone, in one update, and in the long run."""

from typing import Any

from rlgrade.checks.judges import close
from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers.agents import next_value, updates
from ..drivers.tables import Table
from .updates import Q_STAR, fixed_point, judge_script, repeated, script, step, tell_script

# The first rows have their best actions in different places. Then come a tie, and a best of 0.
Q = [[5, 1, 0], [3, 7, -1], [-6, -10, -2], [4, -2, 4], [-5, 0, -1]]


def asked(agent: str, state: int, action: int, value: float, **more: Any) -> Case:
    return case(agent=agent, Q=Q, pair=[state, action], expected=value, **{"epsilon": 0.3, **more})


def tell_asked(
    agent: str, Q: Table, pair: list[int], epsilon: float, first_epsilon: Any = None, **_: Any
) -> str:
    story = f"{agent}.next_value(next_state={pair[0]}, next_action={pair[1]})"
    story += f"\nwith Q[{pair[0]}]={show(Q[pair[0]])}, gamma=0.9 and epsilon={epsilon}"
    return story + f" (it was {first_epsilon} at an earlier call)" * (first_epsilon is not None)


def method(
    id: str,
    agent: str,
    titles: list[str],
    cases: list[Case],
    after: list[float],
    settled: Table,
    needs: tuple[str, ...] = ("td_update", "step_size"),
) -> Question:
    """`after` is Q[0, 1] after a step to state 1, and after a truncated one to state 2."""
    name, worth, limit = titles
    steps = [step(0, 1, 2, 1, 0), step(0, 1, 2, 2, 1, "truncated"), step(0, 1, 2, 1, 0, "both")]
    single = [
        script(Q, (one, {(0, 1): value}), agent=agent, alpha=0.25, gamma=0.8, epsilon=0.3)
        for one, value in zip(steps, [*after, 1.25], strict=True)
    ]
    title = f"`update` makes one step of {name}"
    return Question(
        id,
        name,
        5,
        [
            Check(
                "next_value", worth, next_value, close("next_value"), tell_asked, cases, weight=3
            ),
            Check("update", title, updates, judge_script, tell_script, single, needs=needs),
            fixed_point(limit, [repeated(agent, settled)], needs),
        ],
    )


SARSA = method(
    "sarsa",
    "Sarsa",
    [
        "SARSA",
        "The next state is worth what the next action is worth",
        "On a tiny MDP, Q settles at the values of the policy that is followed",
    ],
    [
        asked("Sarsa", 1, 0, 3),
        asked("Sarsa", 2, 1, -10),
        asked("Sarsa", 0, 2, 0),
        asked("Sarsa", 1, 1, 7),
    ],
    after=[1.85, -0.75],
    settled=[[1, -65 / 9], [-70 / 9, 5], [0, 0]],
)

EXPECTED_SARSA = method(
    "expected_sarsa",
    "ExpectedSarsa",
    [
        "Expected SARSA",
        "The next state is worth the expectation under the epsilon-greedy policy",
        "On a tiny MDP, Q settles at the values of the best epsilon-greedy policy",
    ],
    [
        asked("ExpectedSarsa", 1, 0, 5.8, probs=[0.1, 0.8, 0.1]),
        asked("ExpectedSarsa", 2, 1, -4.4, probs=[0.2, 0.2, 0.6], epsilon=0.6),
        asked("ExpectedSarsa", 3, 1, 3.4, probs=[0.45, 0.1, 0.45]),
        asked("ExpectedSarsa", 0, 2, 5, probs=[1, 0, 0], epsilon=0.0),
        asked("ExpectedSarsa", 1, 2, 5.8, probs=[0.1, 0.8, 0.1], first_epsilon=0.9),
        asked("ExpectedSarsa", 4, 0, -0.6, probs=[0.1, 0.8, 0.1]),
    ],
    after=[2.41, 0.61],
    settled=[[1, 1529 / 589], [-30 / 589, 5], [0, 0]],
    needs=("td_update", "step_size", "epsilon_greedy"),
)

Q_LEARNING = method(
    "q_learning",
    "QLearning",
    [
        "Q-learning",
        "The next state is worth what its best action is worth",
        "On a tiny MDP, Q settles at the optimal values, whatever policy is followed",
    ],
    [
        asked("QLearning", 1, 0, 7),
        asked("QLearning", 2, 1, -2),
        asked("QLearning", 3, 1, 4),
        asked("QLearning", 0, 0, 5),
        asked("QLearning", 4, 2, 0),
    ],
    after=[2.65, 0.85],
    settled=Q_STAR,
)
