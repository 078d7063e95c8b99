from rlgrade.checks import Question

from .methods import UPDATE, add_checks, add_fixed_point

expected_sarsa = Question("expected_sarsa", "Expected SARSA", 5)
NEEDS, SETTLED = [*UPDATE, "epsilon_greedy"], [[0, 0], [1, 1529 / 589], [-30 / 589, 5]]
add_checks(expected_sarsa, "The next state is worth its epsilon-greedy expectation", 5.8, NEEDS)
add_fixed_point(expected_sarsa, "Q settles at the best epsilon-greedy values", SETTLED, NEEDS)
