"""Mistakes in the Gaussian policy."""

from rlgrade.authoring.mistakes import ways

MEAN = "np.dot(state, theta[:2]) + theta[2]"

NOISE = "rng.standard_normal(2)"
SAMPLE = f"policy_mean(theta, state) + {NOISE}"

DENSITY = "-0.5 * gap @ gap - math.log(2 * math.pi)"

GAP = "action - policy_mean(theta, state))"
SCORE = f"np.outer([*state, 1], {GAP}"

MISTAKES = [
    *ways(
        "no_bias_feature",
        "policy_mean",
        "the last row of theta plays no part. The features are x, y and a constant 1.",
        {MEAN: "np.dot(state, theta[:2])"},
    ),
    *ways(
        "bias_feature_first",
        "policy_mean",
        "your features are in the order 1, x, y. The constant comes last.",
        {MEAN: "np.dot(state, theta[1:]) + theta[0]"},
    ),
    *ways(
        "theta_transposed",
        "policy_mean",
        "you read a row of theta as an axis of the action. Rows are features, and columns are "
        "axes.",
        {MEAN: "np.dot(theta[:2], state) + theta[2]"},
    ),
    *ways(
        "axes_kept_apart",
        "policy_mean",
        "each axis of your mean uses only its own coordinate. Both depend on x and on y.",
        {MEAN: "np.diag(theta) * state + theta[2]"},
    ),
    *ways(
        "mean_clipped",
        "policy_mean",
        "you clip the mean. Only the world clips.",
        {MEAN: f"np.clip({MEAN}, -MAX_MOVE, MAX_MOVE)"},
    ),
    *ways(
        "no_noise",
        "sample_action",
        "you return the mean itself. Without noise every score is 0, and nothing is learned.",
        {SAMPLE: "policy_mean(theta, state)"},
    ),
    *ways(
        "sample_clipped",
        "sample_action",
        "you clip or shrink the action. The score needs the action as it was drawn, so leave the "
        "clipping to the world.",
        {SAMPLE: f"np.clip({SAMPLE}, -MAX_MOVE, MAX_MOVE)"},
    ),
    *ways(
        "mean_left_out",
        "sample_action",
        "your actions are centred on 0, whatever theta is. Draw around the policy's mean.",
        {SAMPLE: NOISE},
    ),
    *ways(
        "shared_noise",
        "sample_action",
        "one random number serves both axes. Each axis needs its own.",
        {NOISE: "rng.standard_normal()"},
    ),
    *ways(
        "noise_not_normal",
        "sample_action",
        "your noise has no tails, as if it were uniform or clipped. It should be normal.",
        {NOISE: "rng.uniform(-1, 1, 2)"},
        {NOISE: "rng.random(2)"},
    ),
    *ways(
        "noise_too_small",
        "sample_action",
        "your noise is too small. Its standard deviation is 1 on each axis, although the world "
        "clips to far less.",
        {NOISE: f"0.1 * {NOISE}"},
        {NOISE: f"0.5 * {NOISE}"},
    ),
    *ways(
        "noise_reseeded",
        "sample_action",
        "every call draws the same noise, as a generator does that is seeded anew each time. Use "
        "the one that you are passed.",
        {NOISE: "np.random.default_rng(0).standard_normal(2)"},
    ),
    *ways(
        "constant_left_out",
        "log_prob",
        "the density's constant factor is missing. It does not change the gradient, but it is part "
        "of the log-density.",
        {DENSITY: "-0.5 * gap @ gap"},
    ),
    *ways(
        "constant_for_one_axis",
        "log_prob",
        "your constant is that of one axis. The density is a product over two.",
        {DENSITY: "-0.5 * gap @ gap - 0.5 * math.log(2 * math.pi)"},
    ),
    *ways(
        "half_left_out",
        "log_prob",
        "the squared distance is not halved.",
        {DENSITY: DENSITY.replace("0.5 * ", "")},
    ),
    *ways(
        "distance_not_squared",
        "log_prob",
        "you use the distance from the mean where its square belongs.",
        {DENSITY: DENSITY.replace("gap @ gap", "np.linalg.norm(gap)")},
    ),
    *ways(
        "density_not_logged",
        "log_prob",
        "you return the density, and not its logarithm.",
        {DENSITY: f"math.exp({DENSITY})"},
    ),
    *ways(
        "log_prob_sign",
        "log_prob",
        "you return minus the log-density, as a loss would be.",
        {DENSITY: f"-({DENSITY})"},
    ),
    *ways(
        "density_underflows",
        "log_prob",
        "you work out the density first, and far from the mean it rounds to 0. Take the logarithm "
        "on paper, so that no exponential is left.",
        *(
            {DENSITY: f"np.log(np.exp({DENSITY}) + {tiny})"}
            for tiny in ("0", "1e-8", "1e-10", "1e-12", "1e-300")
        ),
    ),
    *ways(
        "score_at_clipped_action",
        "grad_log_prob",
        "you take the score at the clipped action. The policy drew the unclipped one, and the "
        "clipping is part of the world.",
        {GAP: "np.clip(action, -MAX_MOVE, MAX_MOVE) - policy_mean(theta, state))"},
    ),
    *ways(
        "score_sign",
        "grad_log_prob",
        "your score points the wrong way. It should move the mean towards the action.",
        {SCORE: "-" + SCORE},
    ),
    *ways(
        "score_ignores_mean",
        "grad_log_prob",
        "your score uses the action where its distance from the mean belongs. That is right only "
        "while theta is 0.",
        {GAP: "action)"},
    ),
    *ways(
        "score_without_bias",
        "grad_log_prob",
        "the last row of your score is 0, so the bias would never be learned. Its feature is the "
        "constant 1.",
        {"[*state, 1]": "[*state, 0]"},
    ),
    *ways(
        "score_bias_first",
        "grad_log_prob",
        "your score's rows are in the order 1, x, y. The constant comes last.",
        {"[*state, 1]": "[1, *state]"},
    ),
    *ways(
        "score_doubled",
        "grad_log_prob",
        "your score is twice too large. The 2 from the square cancels the half in front of it.",
        {SCORE: "2 * " + SCORE},
    ),
    *ways(
        "score_normalised",
        "grad_log_prob",
        "you normalise each score. That is done once, to the whole batch's gradient.",
        {SCORE: f"(g := {SCORE}) / (np.linalg.norm(g) + 1e-8)"},
    ),
]
