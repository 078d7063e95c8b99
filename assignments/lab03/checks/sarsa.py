from rlgrade.checks import Question

from .methods import add_checks, add_fixed_point

sarsa = Question("sarsa", "SARSA", 5)
SETTLED = [[0, 0], [1, -65 / 9], [-70 / 9, 5]]
add_checks(sarsa, "The next state is worth what the next action is worth", worth=3)
add_fixed_point(sarsa, "Q settles at the values of the policy that is followed", SETTLED)
