from rlgrade.checks import Question

from .methods import NEEDS, add_checks, add_fixed_point

expected_sarsa = Question("expected_sarsa", "Expected SARSA", 5)
add_checks(
    expected_sarsa,
    "ExpectedSarsa",
    "The next state is worth the expectation under the epsilon-greedy policy",
    worth=5.8,
    needs=[*NEEDS, "epsilon_greedy"],
)
add_fixed_point(
    expected_sarsa,
    "ExpectedSarsa",
    "Q settles at the values of the best epsilon-greedy policy",
    [[0, 0], [1, 1529 / 589], [-30 / 589, 5]],
    needs=[*NEEDS, "epsilon_greedy"],
)
