from rlgrade.checks import Question

from .methods import add_checks

q_learning = Question("q_learning", "Semi-gradient Q-learning", 6)
TITLE = "The next state is worth what its best legal action is worth"
add_checks(q_learning, TITLE, value=9, w=[1.92, 2.23, -1])
