"""Lab 3's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

SHARED = ["epsilon_greedy", "step_size", "td_update"]
METHODS = ["sarsa", "expected_sarsa", "q_learning", "double_q", "monte_carlo"]
TOOLS = ["train", "evaluate", "value_iteration", "blackjack_policy"]
TASKS = ["blackjack", "cliff", "taxi", "frozen_lake"]
EXTRAS = ["extra_exploring_starts", "extra_maximization_bias"]
QUESTIONS = questions_in(__name__, SHARED + METHODS + TOOLS + TASKS + EXTRAS)
LAB = Lab("lab03", "Tabular control with Monte Carlo and TD methods", QUESTIONS)
