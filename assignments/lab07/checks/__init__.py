"""Lab 7's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

WORLDS = ["world_reset", "world_step", "rewards", "world_register"]
POLICY = ["policy_mean", "sample_action", "log_prob", "grad_log_prob"]
REINFORCE = ["rollout", "rewards_to_go", "baseline", "batch_gradient", "normalize", "train"]
LAB = Lab(
    "lab07",
    "Policy gradients for continuous control",
    questions_in(__name__, [*WORLDS, *POLICY, *REINFORCE, "chakra", "vishamc"]),
    by_hand=("answers.md", "report.pdf", "README*"),
)
