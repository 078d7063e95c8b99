from rlgrade.authoring.mistakes import Block

estimate = Block(
    "doubly_robust",
    """
    rows = np.arange(len(actions))
    w = target[rows, actions] / propensities
    direct = (target * model).sum(axis=1)
    error = rewards - model[rows, actions]
    return np.mean(direct) + np.mean(w * error)
    """,
)
DIRECT = "(target * model).sum(axis=1)"

model_of_logged_arm = [
    estimate(DIRECT, f"{table}[rows, actions]") for table in ("model", "(target * model)")
]
"""your first term uses only the logged arm. It weights every arm's prediction by the target's
chance of that arm."""

model_not_weighted = [estimate(DIRECT, f"model.{way}(axis=1)") for way in ("mean", "max", "sum")]
"""your first term ignores the target policy. Weight each arm's prediction by its chance."""

model_averaged_over_arms = estimate(".sum(axis=1)", ".mean(axis=1)")
"""your first term is divided by the number of arms. The chances add up to 1 already, so sum."""

model_term_missing = estimate("np.mean(direct) + ", "")
"""you return the correction alone. Add what the model expects of the target policy."""

correction_missing = estimate(" + np.mean(w * error)", "")
"""you return the model's estimate, with no correction from the log."""

correction_reversed = estimate("+ np.mean", "- np.mean")
"""the correction has the wrong sign. The error is the reward minus the prediction."""

correction_not_weighted = estimate("w * error", "error")
"""the errors are not weighted. They need the weights of `ips`."""

rewards_for_errors = estimate("w * error", "w * rewards")
"""you weight the rewards themselves, so the value is counted twice. Weight the model's errors."""

error_from_expectation = estimate("- model[rows, actions]", "- direct")
"""you compare the reward with the model's average over arms. Compare it with the prediction for
the logged arm."""

correction_normalised = estimate("np.mean(w * error)", "np.sum(w * error) / (w.sum() or 1)")
"""you divide the correction by the sum of the weights. Divide by the number of rows."""

rows_summed = estimate("np.mean(direct) + np.mean(", "np.sum(direct + ")
"""you return the sum over the rows. Return their average."""
