"""Mistakes in `rollout` and `train`."""

from rlgrade.authoring.mistakes import ways

DRAW = "action = sample_action(theta, state, rng)"
END = "if terminated or truncated:"
RESET = "env.reset(seed=seed)\n    while"
EPISODE = "np.array(states), np.array(actions), np.array(rewards)"
CLIPPED = "np.clip(action, -MAX_MOVE, MAX_MOVE)"

LOOP = "    for _ in range(iterations):\n"
STEP = "theta = theta + step_size * normalize(gradient)"
PLAY = "batch.append(rollout(env, theta, rng, seed))"
GRADIENT = "batch_gradient(theta, batch, gamma, use_baseline)"
CURVE = "np.mean([np.sum(rewards) for _, _, rewards in batch])"

MISTAKES = [
    *ways(
        "state_never_advanced",
        "rollout",
        "every action is drawn for the first state. Move on to the new state after each step.",
        {"        state = next_state\n": ""},
    ),
    *ways(
        "next_state_recorded",
        "rollout",
        "you record the state that each action led to. Its score needs the state in which it was "
        "drawn.",
        {"states.append(state)": "states.append(next_state)"},
    ),
    *ways(
        "last_step_dropped",
        "rollout",
        "the step that ends the episode is not recorded. It earned a reward like any other.",
        {EPISODE: EPISODE.replace(")", "[:-1])")},
    ),
    *ways(
        "final_state_recorded",
        "rollout",
        "you record the final state too. No action was drawn there, so leave it out.",
        {"np.array(states),": "np.array([*states, next_state]),"},
    ),
    *ways(
        "truncation_ignored",
        "rollout",
        "you play on after `truncated`. These worlds end in no other way.",
        {END: "if terminated:"},
    ),
    *ways(
        "termination_ignored",
        "rollout",
        "you play on after `terminated`. Either flag ends an episode.",
        {END: "if truncated:"},
    ),
    *ways(
        "horizon_hard_coded",
        "rollout",
        "you stop after 40 steps by your own count. The environment says when an episode is over.",
        {END: "if terminated or truncated or len(rewards) == HORIZON:"},
    ),
    *ways(
        "clipped_action_recorded",
        "rollout",
        "you record the clipped action. The score must be taken at the action that was drawn.",
        {"actions.append(action)": f"actions.append({CLIPPED})"},
    ),
    *ways(
        "rollout_clips",
        "rollout",
        "you clip the action before the step. Pass it on and record it as it was drawn: the world "
        "clips.",
        {DRAW: f"{DRAW}; action = {CLIPPED}"},
    ),
    *ways(
        "action_drawn_twice",
        "rollout",
        "you draw one action to take and another to record. The reward says nothing about the "
        "second.",
        {"actions.append(action)": "actions.append(sample_action(theta, state, rng))"},
    ),
    *ways(
        "mean_action_taken",
        "rollout",
        "you act on the policy's mean. Without noise every score is 0, and nothing is learned.",
        {DRAW: "action = np.dot(state, theta[:2]) + theta[2]"},
    ),
    *ways(
        "generator_not_passed",
        "rollout",
        "`sample_action` does not get the generator that `rollout` was given.",
        {DRAW: DRAW.replace("rng", "None")},
    ),
    *ways(
        "noise_repeats_each_episode",
        "rollout",
        "each episode's noise starts afresh from a fixed seed, so every episode explores in the "
        "same way. Draw from the `rng` that you are given.",
        {RESET: "env.reset(seed=seed); rng = np.random.default_rng(seed or 0)\n    while"},
    ),
    *ways(
        "rollout_seed_ignored",
        "rollout",
        "the seed does not reach the environment's `reset`.",
        {RESET: "env.reset()\n    while"},
    ),
    *ways(
        "rollout_seed_zero",
        "rollout",
        "a seed of 0 is taken for no seed. Just pass the seed on.",
        {RESET: "env.reset(seed=seed or None)\n    while"},
    ),
    *ways(
        "descends",
        "train",
        "theta moves against the gradient. The return is to be raised, so go along it.",
        {STEP: STEP.replace("+", "-")},
    ),
    *ways(
        "not_normalised",
        "train",
        "you step along the gradient as it comes. Normalise it first, so that the step size is the "
        "step's length.",
        {STEP: "theta = theta + step_size * gradient"},
    ),
    *ways(
        "step_size_left_out",
        "train",
        "the step size plays no part. Apply it after normalising, or the normalising undoes it.",
        {STEP: "theta = theta + normalize(gradient)"},
    ),
    *ways(
        "step_size_twice",
        "train",
        "the step size is applied twice.",
        {STEP: STEP + " * step_size"},
    ),
    *ways(
        "step_divided_by_batch",
        "train",
        "you divide the step by the batch size. The gradient is a mean already, and then "
        "normalised.",
        {STEP: STEP + " / batch_size"},
    ),
    *ways(
        "theta_replaced",
        "train",
        "theta is replaced by the step, where the step should be added to it.",
        {STEP: "theta = step_size * normalize(gradient)"},
    ),
    *ways(
        "theta_edited",
        "train",
        "you update the caller's theta in place. Work on a copy.",
        {STEP: "theta += step_size * normalize(gradient)"},
    ),
    *ways(
        "theta_starts_at_zero",
        "train",
        "you start from zeros, and not from the theta that you are passed.",
        {"    curve = []\n": "    curve, theta = [], np.zeros((3, 2))\n"},
    ),
    *ways(
        "theta_changes_inside_batch",
        "train",
        "theta changes after each episode. A whole batch is played with one theta, and then gives "
        "one step.",
        {
            PLAY: f"{PLAY}; gradient = {GRADIENT.replace('batch,', 'batch[-1:],')}; {STEP}",
            f"        gradient = {GRADIENT}\n        {STEP}\n": "",
        },
    ),
    *ways(
        "batch_not_cleared",
        "train",
        "episodes from earlier iterations stay in the batch. They were played by another theta, so "
        "start each batch empty.",
        {f"{LOOP}        batch = []\n": f"    batch = []\n{LOOP}"},
    ),
    *ways(
        "env_not_passed",
        "train",
        "`rollout` does not get the environment that `train` was given. Make none of your own.",
        {PLAY: PLAY.replace("env", "gym.Env()")},
    ),
    *ways(
        "no_generator",
        "train",
        "`rollout` gets no generator for the noise. Make one, and pass it to every rollout.",
        {PLAY: PLAY.replace("rng", "None")},
    ),
    *ways(
        "gamma_not_passed",
        "train",
        "`batch_gradient` does not get the gamma that `train` was given.",
        {GRADIENT: GRADIENT.replace("gamma", "0.9")},
        {GRADIENT: GRADIENT.replace("gamma", "1.0")},
    ),
    *ways(
        "baseline_flag_not_passed",
        "train",
        "`use_baseline` is not passed on to `batch_gradient`.",
        {GRADIENT: "batch_gradient(theta, batch, gamma)"},
    ),
    *ways(
        "seeded_every_episode",
        "train",
        "the seed is used again after the first episode, so the same starts keep coming back. Only "
        "the very first rollout gets it.",
        {"            seed = None\n": ""},
        {f"{PLAY}\n            seed = None": PLAY.replace("seed", "None if batch else seed")},
    ),
    *ways(
        "never_seeded",
        "train",
        "the seed never reaches the environment, so a run cannot be repeated. The first rollout "
        "gets it.",
        {PLAY: PLAY.replace(", seed", "")},
    ),
    *ways(
        "train_seed_zero",
        "train",
        "a seed of 0 is taken for no seed. Compare with None.",
        {PLAY: PLAY.replace("seed", "seed or None")},
    ),
    *ways(
        "curve_discounted",
        "train",
        "your curve holds discounted returns. The discount is for learning, and the curve reports "
        "plain sums.",
        {CURVE: "np.mean([r @ gamma ** np.arange(len(r)) for _, _, r in batch])"},
    ),
    *ways(
        "curve_summed",
        "train",
        "your curve adds the batch's returns up. It should hold their mean.",
        {CURVE: CURVE.replace("np.mean", "np.sum")},
    ),
    *ways(
        "curve_of_rewards",
        "train",
        "your curve holds the mean reward of a step. Sum each episode's rewards first.",
        {CURVE: CURVE.replace("np.sum", "np.mean")},
        {CURVE: "np.concatenate([r for _, _, r in batch]).mean()"},
    ),
    *ways(
        "curve_of_last_episode",
        "train",
        "your curve holds the return of each batch's last episode alone.",
        {CURVE: "np.sum(batch[-1][2])"},
    ),
]
