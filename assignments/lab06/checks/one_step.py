"""Q-learning and SARSA. tables.py has the table that they start from."""

from typing import Any

from rlgrade.checks.model import Case, Question

from .tables import GOES_ON, endings, script, scripted

ENDINGS = "Termination ends the future, and a time limit does not"


def targets(agent: str, values: list[float], **settings: Any) -> list[Case]:
    a, b, c, d, e = values
    return [
        script(agent, (0, 1, 2, 1, 0, GOES_ON, {(0, 1): a}), alpha=0.2, gamma=0.8, **settings),
        # Every action of the next state is worth less than nothing.
        script(agent, (1, 0, -1, 2, 2, GOES_ON, {(1, 0): b}), alpha=0.25, gamma=0.6, **settings),
        # The next action is the best one.
        script(agent, (2, 2, 3, 1, 1, GOES_ON, {(2, 2): c}), alpha=0.1, gamma=0.9, **settings),
        # With no regard for the future, the target is the reward.
        script(agent, (0, 1, 2, 1, 0, GOES_ON, {(0, 1): -1.2}), alpha=0.2, gamma=0.0, **settings),
        # Into a wall twice: the second update reads what the first wrote.
        script(
            agent,
            (0, 2, 4, 0, 2, GOES_ON, {(0, 2): d}),
            (0, 2, -1, 0, 0, GOES_ON, {(0, 2): e}),
            alpha=0.2,
            gamma=0.8,
            **settings,
        ),
    ]


ON_POLICY = [-0.72, 1.1, -4.47, 1.28, 0.984]
OFF_POLICY = [-0.08, 1.7, -4.47, 1.36, 1.1056]

Q_LEARNING = Question(
    "q_learning",
    "Q-learning",
    6,
    [
        scripted(
            "target", "The target uses the best next action", targets("QLearning", OFF_POLICY), 2
        ),
        scripted("endings", ENDINGS, endings("QLearning")),
    ],
)

SARSA = Question(
    "sarsa",
    "SARSA",
    6,
    [
        scripted(
            "target",
            "The target uses the action that is taken next",
            targets("Sarsa", ON_POLICY),
            2,
        ),
        scripted("endings", ENDINGS, endings("Sarsa")),
    ],
)
