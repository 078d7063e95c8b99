"""Lab 5's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

ENCODERS = ["q_values", "optimal_action", "one_hot", "tile_coding"]
AGENTS = ["epsilon_greedy", "td_update", "sarsa", "q_learning", "train", "tabular", "mountain_car"]
REASONING = ["one_update", "shortest_change", "better_way"]
QUESTIONS = questions_in(__name__, ENCODERS + AGENTS + REASONING)
LAB = Lab("lab05", "Linear function approximation", QUESTIONS)
