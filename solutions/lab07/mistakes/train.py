from rlgrade.authoring.mistakes import Block

train = Block(
    "train",
    """
    rng, curve = np.random.default_rng(), []
    for _ in range(iterations):
        batch = []
        for _ in range(batch_size):
            batch.append(rollout(env, theta, rng, seed))
            seed = None
        gradient = batch_gradient(theta, batch, gamma, use_baseline)
        theta = theta + step_size * normalize(gradient)
        curve.append(np.mean([np.sum(r) for _, _, r in batch]))
    return theta, np.array(curve)
    """,
)
STEP = "theta = theta + step_size * normalize(gradient)"
GRADIENT = "gradient = batch_gradient(theta, batch, gamma, use_baseline)"
EACH_TIME = f"seed = None\n{GRADIENT.replace('batch,', 'batch[-1:],')}\n{STEP}"

descends = train("theta +", "theta -")
"""theta moves against the gradient. The return is to be raised, so go along it."""

not_normalised = train("normalize", "")
"""you step along the gradient as it comes. Normalise it, so that the step size is the length."""

step_size_left_out = train("step_size * ", "")
"""the step size plays no part. Apply it after normalising, or the normalising undoes it."""

step_size_twice = train("step_size", "step_size**2")
"""the step size is applied twice."""

step_divided_by_batch = train("step_size", "step_size / batch_size")
"""you divide the step by the batch size. The gradient is a mean already, and then normalised."""

theta_replaced = train("theta + ", "")
"""theta is replaced by the step, where the step should be added to it."""

theta_never_updated = train(STEP, "")
"""theta never moves. Keep the result of each step."""

theta_edited = train("= theta +", "+=")
"""you update the caller's theta in place. Work on a copy."""

theta_starts_at_zero = train("rng, curve", "theta = np.zeros((3, 2))\nrng, curve")
"""you start from zeros, and not from the theta that you are passed."""

theta_changes_inside_batch = train(GRADIENT, "", STEP, "", "seed = None", EACH_TIME)
"""theta changes after each episode. A whole batch is played with one theta, and gives one step."""

batch_not_cleared = train("batch = []", "batch = batch if curve else []")
"""old episodes stay in the batch. Another theta played them, so start each batch empty."""

env_not_passed = train("env", "gym.Env()")
"""`rollout` does not get the environment that `train` was given. Make none of your own."""

no_generator = train("rng, seed", "None, seed")
"""`rollout` gets no generator for the noise. Make one, and pass it to every rollout."""

gamma_not_passed = [train("gamma", "0.9"), train("gamma", "1.0")]
"""`batch_gradient` does not get the gamma that `train` was given."""

baseline_flag_not_passed = train(", use_baseline", "")
"""`use_baseline` is not passed on to `batch_gradient`."""

seeded_every_episode = [
    train("seed = None", ""),
    train("seed = None", "", "seed)", "None if batch else seed)"),
]
"""the seed is used again, so the same starts come back. Only the very first rollout gets it."""

never_seeded = train(", seed)", ")")
"""the seed never reaches the environment, so no run can be repeated. The first rollout gets it."""

train_seed_zero = train("seed)", "seed or None)")
"""a seed of 0 is taken for no seed. Compare with None."""

curve_discounted = train("np.sum(r)", "r @ gamma ** np.arange(len(r))")
"""your curve holds discounted returns. The discount is for learning: report plain sums."""

curve_summed = train("np.mean", "np.sum")
"""your curve adds the batch's returns up. It should hold their mean."""

curve_of_rewards = [
    train("np.sum", "np.mean"),
    train("np.sum(r) for _, _, r in batch", "x for e in batch for x in e[2]"),
]
"""your curve holds the mean reward of a step. Sum each episode's rewards first."""

curve_of_last_episode = train("in batch]", "in batch[-1:]]")
"""your curve holds the return of each batch's last episode alone."""
