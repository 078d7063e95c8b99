from rlgrade.checks import Question

from .agents import add_one_step, add_together

q_learning = Question("q_learning", "Q-learning", 6)
add_one_step(q_learning, "The target uses the best next action", by_hand=-0.08)
add_together(q_learning, count=6)
