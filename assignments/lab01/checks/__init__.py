"""Lab 1's public checks: one file for each question. `tasks.py` holds what several share."""

from rlgrade.checks import Lab, questions_in

QUESTIONS = [
    "discounted_return",
    "model_arrays",
    "action_values",
    "greedy_policy",
    "evaluate_by_sweeps",
    "evaluate_exactly",
    "policy_iteration",
    "value_iteration",
    "backward_induction",
    "evaluate_with_limit",
    "gambler_model",
    "extra_routes",
]
LAB = Lab("lab01", "Dynamic programming", questions_in(__name__, QUESTIONS))
