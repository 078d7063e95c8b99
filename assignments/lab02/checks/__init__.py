"""Lab 2's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

QUESTIONS = [
    "estimates",
    "epsilon_greedy",
    "ucb",
    "softmax",
    "gradient",
    "thompson",
    "play",
    "regret",
    "learning",
    "ips",
    "doubly_robust",
    "extra_exp3",
    "extra_sliding_ucb",
    "extra_linucb",
]
LAB = Lab("lab02", "Bandits", questions_in(__name__, QUESTIONS))
