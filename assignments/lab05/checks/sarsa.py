from rlgrade.checks import Question

from .methods import add_checks

sarsa = Question("sarsa", "Semi-gradient SARSA", 4)
add_checks(sarsa, "The next state is worth what its chosen action is", value=3, w=[1.28, 2.07, -1])
