"""First-visit Monte Carlo, fed whole episodes one step at a time."""

from functools import partial

from rlgrade.checks.model import Check, Question

from ..drivers.agents import updates
from .updates import fixed_point, judge_script, repeated, script, step, tell_script

ZEROS = [[0, 0], [0, 0], [0, 0]]
episodes = partial(script, agent="MonteCarlo", alpha=0.25, gamma=0.9)
episode_check = partial(Check, driver=updates, judge=judge_script, story=tell_script, weight=2)

# A tiny MDP, where gamma is 0.8. From state 1 a coin decides, and each side is played once.
#
#              a0: +1            a1: -1           a0: +10 or -2
#     (end) <--------- [ 0 ] ------------> [ 1 ] ---------------> (end)
#
PLAYED = [
    step(0, 0, 1, 2, 0, "terminated"),
    *[step(0, 1, -1, 1, 0), step(1, 0, 10, 2, 0, "terminated")],
    *[step(0, 1, -1, 1, 0), step(1, 0, -2, 2, 0, "terminated")],
]

# A long corridor, where every state is worth 3.5 = 0.7 + 0.8 * 3.5.
#
#     [ 0 ] -- +0.7 --> [ 1 ] -- +0.7 --> ... [ 199 ] -- +3.5 --> (end)
#
CORRIDOR = [
    *(step(s, 0, 0.7, s + 1, 0) for s in range(199)),
    step(199, 0, 3.5, 200, 0, "terminated"),
]

MONTE_CARLO = Question(
    "monte_carlo",
    "First-visit Monte Carlo",
    8,
    [
        episode_check(
            "returns",
            "When the episode ends, each pair gets the discounted return that followed it",
            cases=[
                episodes(ZEROS, (step(0, 1, 3.5, 2, 0, "terminated"), {(0, 1): 3.5})),
                episodes(
                    ZEROS,
                    (step(0, 1, 1, 1, 0), {}),
                    (step(1, 0, -2, 2, 1), {}),
                    (step(2, 1, 10, 0, 0, "terminated"), {(0, 1): 7.3, (1, 0): 7, (2, 1): 10}),
                ),
                episodes(
                    ZEROS,
                    (step(0, 1, 1.5, 1, 0), {}),
                    (step(1, 0, -2, 2, 1, "terminated"), {(0, 1): -0.3, (1, 0): -2}),
                    other=step(2, 0, 6, 1, 1),
                ),
            ],
        ),
        episode_check(
            "first_visit",
            "Only the first visit of each pair in an episode counts",
            cases=[
                episodes(
                    ZEROS,
                    (step(0, 1, 1, 0, 1), {}),
                    (step(0, 1, 2, 2, 0, "terminated"), {(0, 1): 2.8}),
                ),
                episodes(
                    ZEROS,
                    (step(0, 0, 1, 0, 1), {}),
                    (step(0, 1, 2, 2, 0, "terminated"), {(0, 0): 2.8, (0, 1): 2}),
                ),
                episodes(
                    ZEROS,
                    (step(0, 1, 1, 1, 1), {}),
                    (step(1, 1, -3, 0, 1), {}),
                    (step(0, 1, 2, 1, 0), {}),
                    (step(1, 0, 10, 2, 0, "terminated"), {(0, 1): 7.21, (1, 1): 6.9, (1, 0): 10}),
                ),
                episodes(
                    ZEROS,
                    (step(1, 1, -3, 0, 1), {}),
                    (step(0, 1, 1, 0, 1), {}),
                    (step(0, 1, 2, 2, 0, "terminated"), {(1, 1): -0.48, (0, 1): 2.8}),
                    (step(0, 1, 6, 2, 0, "terminated"), {(0, 1): 4.4}),
                ),
            ],
        ),
        episode_check(
            "mean",
            "Q is the mean of a pair's returns over the episodes, whatever alpha is",
            cases=[
                episodes(
                    ZEROS,
                    (step(0, 1, 4, 2, 0, "terminated"), {(0, 1): 4}),
                    (step(0, 1, -4, 2, 0, "terminated"), {(0, 1): 0}),
                    (step(0, 0, 5, 2, 0, "terminated"), {(0, 0): 5}),
                    (step(0, 1, 9, 2, 0, "terminated"), {(0, 1): 3}),
                    (step(0, 1, 0, 2, 0, "terminated"), {(0, 1): 2.25}),
                ),
                episodes(
                    ZEROS,
                    (step(1, 0, 2, 2, 0, "terminated"), {(1, 0): 2}),
                    (step(1, 0, 7, 2, 0, "terminated"), {(1, 0): 4.5}),
                    alpha=[0.6, 1],
                ),
            ],
        ),
        episode_check(
            "truncated",
            "A truncated episode is learned from too, without bootstrapping",
            weight=1,
            cases=[
                episodes(
                    ZEROS,
                    # State 2 gets values, to be tempted by. They are learned and not set, since an
                    # agent may work its whole table out afresh from sums and counts.
                    (step(2, 0, 5, 0, 0, "terminated"), {(2, 0): 5}),
                    (step(2, 1, 8, 0, 0, "terminated"), {(2, 1): 8}),
                    (step(0, 1, 1, 1, 0), {}),
                    (step(1, 0, 2, 2, 0, "truncated"), {(0, 1): 2.8, (1, 0): 2}),
                    (step(0, 0, -4, 2, 0, "both"), {(0, 0): -4}),
                ),
            ],
        ),
        fixed_point(
            "On a tiny MDP, Q settles at the values of the policy that is followed",
            [
                repeated("MonteCarlo", [[1, 2.2], [4, 0], [0, 0]], PLAYED, rounds=150),
                repeated("MonteCarlo", [[3.5]] * 200 + [[0]], CORRIDOR, rounds=2),
            ],
        ),
    ],
)
