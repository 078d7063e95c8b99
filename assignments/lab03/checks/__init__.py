"""Lab 3's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

QUESTIONS = [
    "epsilon_greedy",
    "step_size",
    "td_update",
    "sarsa",
    "expected_sarsa",
    "q_learning",
    "double_q",
    "monte_carlo",
    "train",
    "evaluate",
    "value_iteration",
    "blackjack_policy",
    "blackjack",
    "cliff",
    "taxi",
    "frozen_lake",
    "extra_exploring_starts",
    "extra_maximization_bias",
]
LAB = Lab(
    "lab03", "Tabular control with Monte Carlo and TD methods", questions_in(__name__, QUESTIONS)
)
