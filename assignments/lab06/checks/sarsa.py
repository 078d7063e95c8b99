from rlgrade.checks import Question

from .agents import add_one_step, add_together

sarsa = Question("sarsa", "SARSA", 6)
add_one_step(sarsa, "The target uses the action that is taken next", by_hand=-0.72)
add_together(sarsa, count=6)
