"""Sarsa(lambda). tables.py has the table that it starts from.

The checks of revisits and of episodes have gamma = 1, so that a fault in the discount costs only
the checks that are about it.
"""

from typing import Any

from rlgrade.checks.model import Case, Question

from .one_step import ENDINGS, ON_POLICY, targets
from .tables import GOES_ON, TERMINATED, TRUNCATED, Line, endings, script, scripted

AGENT = "SarsaLambda"


def both_kinds(*lines: Line, **settings: Any) -> list[Case]:
    """Where no pair comes twice in an episode, the two kinds of trace agree."""
    return [script(AGENT, *lines, replacing=kind, **settings) for kind in (False, True)]


#   0 --+2--> 1 -- -1 --> 2 --+3--> 3      The TD errors are 3.4, -5.6 and 9.
DECAY = both_kinds(
    (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.68}),
    (1, 0, -1, 2, 1, GOES_ON, {(1, 0): 1.88, (0, 0): 1.0528}),
    (2, 1, 3, 3, 2, GOES_ON, {(2, 1): -0.2, (1, 0): 2.888, (0, 0): 1.61728}),
    alpha=0.2,
    gamma=0.8,
    lam=0.7,
) + both_kinds(
    (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.37}),
    (1, 0, -1, 2, 1, GOES_ON, {(1, 0): 2.42, (0, 0): 0.848}),
    alpha=0.1,
    gamma=0.9,
    lam=1.0,
)

# The first pair's trace is down to 0.000064 by the last step, and still counts.
FAINT = both_kinds(
    (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.68}),
    (1, 0, -1, 2, 1, GOES_ON, {(1, 0): 1.88, (0, 0): 1.67104}),
    (2, 1, 94, 3, 2, GOES_ON, {(2, 1): 18.0, (1, 0): 2.04, (0, 0): 1.67232}),
    alpha=0.2,
    gamma=0.8,
    lam=0.01,
)

#   0 --0--> 1 --0--> 2 --+1--> 3      From zeros, as in training: the first two errors are 0.
FROM_ZEROS = both_kinds(
    (0, 0, 0, 1, 0, GOES_ON, {}),
    (1, 0, 0, 2, 1, GOES_ON, {}),
    (2, 1, 1, 3, 2, GOES_ON, {(2, 1): 0.2, (1, 0): 0.112, (0, 0): 0.06272}),
    Q=[[0.0] * 3] * 4,
    alpha=0.2,
    gamma=0.8,
    lam=0.7,
)


#   0 --+2--> 1 -- -1 --> 0 --+3--> 2      With the same action in state 0 both times, or another.
def revisits(replacing: bool, revisited: float) -> list[Case]:
    settings: Any = {"alpha": 0.2, "gamma": 1.0, "lam": 0.6}
    if replacing:  # accumulating is the default
        settings["replacing"] = True
    there: Line = (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.8})
    return [
        script(
            AGENT,
            there,
            (1, 0, -1, 0, 0, GOES_ON, {(1, 0): 2.56, (0, 0): 1.536}),
            (0, 0, 3, 2, 1, GOES_ON, {(0, 0): revisited, (1, 0): 2.49568}),
            **settings,
        ),
        script(
            AGENT,
            there,
            (1, 0, -1, 0, 2, GOES_ON, {(1, 0): 2.3, (0, 0): 1.38}),
            (0, 2, 3, 2, 1, GOES_ON, {(0, 2): 0.6, (1, 0): 2.36, (0, 0): 1.416}),
            **settings,
        ),
    ]


#   0 --+2--> 1 -- -1 --> 3, and the episode ends.   Then 2 --+3--> 3.
def two_episodes(flags: tuple[bool, bool], second: float, first: float) -> list[Case]:
    return both_kinds(
        (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.8}),
        (1, 0, -1, 3, 1, flags, {(1, 0): second, (0, 0): first}),
        (2, 1, 3, 3, 2, GOES_ON, {(2, 1): 0.0}),
        alpha=0.2,
        gamma=1.0,
        lam=0.6,
    )


# The same start, but the episode goes on. What fails this is not a fault of an episode's end.
ONE_EPISODE = both_kinds(
    (0, 0, 2, 1, 0, GOES_ON, {(0, 0): 1.8}),
    (1, 0, -1, 3, 1, GOES_ON, {(1, 0): 3.2, (0, 0): 1.92}),
    alpha=0.2,
    gamma=1.0,
    lam=0.6,
)

# Three episodes from zeros. The first runs out of time with nothing to learn, as many do.
THREE_EPISODES = both_kinds(
    (0, 0, 0, 1, 0, TRUNCATED, {}),
    (2, 1, 1, 3, 2, TERMINATED, {(2, 1): 0.2}),
    (1, 1, 2, 3, 0, GOES_ON, {(1, 1): 0.4}),
    Q=[[0.0] * 3] * 4,
    alpha=0.2,
    gamma=1.0,
    lam=0.6,
)


#   0 --0--> 1, then 150 steps into a wall, and 1 --+1--> 2.      Nothing fades, however long ago.
def long_wait(replacing: bool, waited: float) -> Case:
    wall: Line = (1, 0, 0, 1, 0, GOES_ON, {})
    return script(
        AGENT,
        (0, 0, 0, 1, 0, GOES_ON, {}),
        *[wall] * 150,
        (1, 0, 1, 2, 0, GOES_ON, {(0, 0): 0.2, (1, 0): waited}),
        Q=[[0.0] * 2] * 3,
        alpha=0.2,
        gamma=1.0,
        lam=1.0,
        replacing=replacing,
    )


#   Into a wall twice and on to the end. Then the same first pair, in a new episode.
def whole(replacing: bool, a: float, b: float, c: float) -> Case:
    return script(
        AGENT,
        (0, 0, -1, 0, 0, GOES_ON, {(0, 0): 0.76}),
        (0, 0, 2, 1, 0, GOES_ON, {(0, 0): a}),
        (1, 0, 8, 3, 1, TERMINATED, {(1, 0): 4.0, (0, 0): b}),
        (0, 0, 1, 3, 2, TRUNCATED, {(0, 0): c}),
        alpha=0.2,
        gamma=0.8,
        lam=0.75,
        replacing=replacing,
    )


SARSA_LAMBDA = Question(
    "sarsa_lambda",
    "Sarsa(λ)",
    24,
    [
        scripted(
            "lambda_zero",
            "With λ = 0 it is SARSA",
            targets(AGENT, ON_POLICY, lam=0.0) + targets(AGENT, ON_POLICY, lam=0.0, replacing=True),
            3,
        ),
        scripted("endings", ENDINGS, endings(AGENT, lam=0.7), 2),
        scripted(
            "decay",
            "Earlier pairs share in an error, less by γλ for each step",
            DECAY + FAINT + FROM_ZEROS,
            5,
        ),
        scripted(
            "accumulating",
            "A revisit adds 1 to an accumulating trace",
            [*revisits(False, 1.390208), long_wait(False, 30.2)],
            4,
        ),
        scripted(
            "replacing",
            "A revisit sets a replacing trace to 1",
            [*revisits(True, 1.4288), long_wait(True, 0.2)],
            4,
        ),
        scripted(
            "episodes",
            "Traces serve an episode's last step, and are then cleared",
            two_episodes(TERMINATED, 2.2, 1.32)
            + two_episodes(TRUNCATED, 3.2, 1.92)
            + ONE_EPISODE
            + THREE_EPISODES,
            4,
        ),
        scripted(
            "together",
            "All of this holds over whole episodes",
            [whole(False, 1.9248, 2.8848, 3.30784), whole(True, 1.488, 2.088, 2.6704)],
            2,
        ),
    ],
)
