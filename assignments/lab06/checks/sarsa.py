from rlgrade.checks import Question

from .agents import add_one_step

sarsa = Question("sarsa", "SARSA", 6)
add_one_step(sarsa, "Sarsa", "The target uses the action that is taken next", by_hand=-0.72)
