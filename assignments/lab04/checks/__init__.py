"""Lab 4's public checks: one file for each question. The other files hold what several share."""

from rlgrade.checks import Lab, questions_in

QUESTIONS = [
    *("dyna_q", "prioritized_sweeping", "greedy_return", "taxi"),
    *("expected_dyna", "policy_value", "lake"),
    *("simulator", "rollout", "uct", "blackjack"),
    *("bound", "sweep", "rtdp", "big_lake"),
    *("extra_dyna_q_plus", "extra_sample_dyna", "extra_labeled_rtdp"),
]
LAB = Lab("lab04", "Planning with learned and given models", questions_in(__name__, QUESTIONS))
