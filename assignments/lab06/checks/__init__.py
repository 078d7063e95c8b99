"""Lab 6's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

WORLD = ["world_reset", "world_step", "world_render", "world_register"]
AGENTS = ["q_learning", "sarsa", "sarsa_lambda", "pond"]
EXTRAS = ["extra_n_step_td", "extra_td_lambda"]
QUESTIONS = questions_in(__name__, WORLD + AGENTS + EXTRAS)
LAB = Lab("lab06", "The puddle world and eligibility traces", QUESTIONS)
