from rlgrade.checks import Question

from .methods import Q_STAR, add_checks, add_fixed_point

q_learning = Question("q_learning", "Q-learning", 5)
add_checks(q_learning, "The next state is worth what its best action is worth", worth=7)
add_fixed_point(q_learning, "Q settles at the optimal values, whatever the policy", Q_STAR)
