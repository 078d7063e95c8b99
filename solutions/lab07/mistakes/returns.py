"""Mistakes in returns, the baseline and the batch's gradient."""

from rlgrade.authoring.mistakes import ways

LATER = "reward + gamma * later"
RESULT = "np.array(returns[::-1])"

MEANS = "totals / counts"

SUM = "features.T @ (weights * noise) / len(episodes)"
NOISE = "actions - features @ theta"
ADVANTAGE = "to_go - usual[: len(to_go)] for"
WEIGHTS = "np.concatenate(advantages)[:"
TERMS = "[np.outer(f, n) for f, n in zip(features, weights * noise)]"
UNIT = "g / (np.linalg.norm(g) + 1e-8)"
IN_LAST = "np.arange(len(states)) >= len(states) - len(returns[-1])"
SPLIT = "np.cumsum([len(r) for r in returns])[:-1]"

LENGTH = "(np.linalg.norm(gradient) + 1e-8)"

MISTAKES = [
    *ways(
        "gamma_left_out",
        "rewards_to_go",
        "your returns are not discounted.",
        {LATER: "reward + later"},
    ),
    *ways(
        "first_reward_discounted",
        "rewards_to_go",
        "each step's own reward is discounted too. It counts in full, and only the later ones are "
        "discounted.",
        {LATER: "gamma * (reward + later)"},
    ),
    *ways(
        "returns_reversed",
        "rewards_to_go",
        "your returns are in reverse order. After working backwards, turn the list round.",
        {RESULT: "np.array(returns)"},
    ),
    *ways(
        "returns_of_the_past",
        "rewards_to_go",
        "each return sums the rewards before its step. An action can only affect those from its "
        "step on.",
        {
            "reversed(np.asarray(rewards).tolist()):\n        later = "
            + LATER
            + "\n        returns.append(later)": "np.asarray(rewards).tolist():\n        later = "
            + LATER
            + "\n        returns.insert(0, later)"
        },
    ),
    *ways(
        "discounted_from_start",
        "rewards_to_go",
        "you discount each reward by its time since the episode began. The return of step t "
        "discounts from t on.",
        {RESULT: RESULT + " * gamma ** np.arange(len(returns))"},
    ),
    *ways(
        "whole_return_at_every_step",
        "rewards_to_go",
        "every step gets the whole episode's return. Rewards that came before a step are only "
        "noise to it.",
        {RESULT: "np.full(len(returns), later)"},
    ),
    *ways(
        "returns_rounded",
        "rewards_to_go",
        "integer rewards give you an integer array, which cuts the fractions off. Make an array of "
        "floats.",
        {RESULT: RESULT + ".astype(np.asarray(rewards).dtype)"},
    ),
    *ways(
        "rewards_overwritten",
        "rewards_to_go",
        "you write the returns into the caller's array of rewards, which are needed again for the "
        "learning curve.",
        {"return " + RESULT: "rewards[:] = returns[::-1]\n    return " + RESULT},
    ),
    *ways(
        "one_baseline_for_all_steps",
        "baseline",
        "you take one mean over all time steps. Returns shrink as the end nears, so each step "
        "needs its own.",
        {MEANS: "np.full(len(totals), totals.sum() / counts.sum())"},
    ),
    *ways(
        "baseline_summed",
        "baseline",
        "you add the episodes' returns up, and do not divide by how many there are.",
        {MEANS: "totals"},
    ),
    *ways(
        "baseline_counts_ended_episodes",
        "baseline",
        "an episode that has ended counts as a return of 0. Divide by the number of episodes that "
        "reach each step.",
        {MEANS: "totals / len(returns)"},
    ),
    *ways(
        "baseline_latest_episode",
        "baseline",
        "each episode's returns replace those before it, where they should be added.",
        {"totals[: len(episode)] += episode": "totals[: len(episode)] = episode"},
    ),
    *ways(
        "gradient_at_clipped_action",
        "batch_gradient",
        "you take the scores at the clipped actions. Use the actions as they were drawn.",
        {NOISE: "actions.clip(-MAX_MOVE, MAX_MOVE) - features @ theta"},
    ),
    *ways(
        "mean_from_leftover_state",
        "batch_gradient",
        "every score uses the mean of one and the same state, perhaps a variable that an earlier "
        "loop left behind. Each step has its own.",
        {NOISE: "actions - features[-1] @ theta"},
        {NOISE: "actions - features[0] @ theta"},
    ),
    *ways(
        "gradient_ignores_mean",
        "batch_gradient",
        "your scores use the actions, and not their distances from the means.",
        {NOISE: "actions"},
    ),
    *ways(
        "gradient_without_bias",
        "batch_gradient",
        "the last row of your gradient is 0, so the bias would never be learned.",
        {SUM: SUM + " * [[1], [1], [0]]"},
    ),
    *ways(
        "gradient_sign",
        "batch_gradient",
        "your gradient points downhill, as a loss's would. This one is of the return.",
        {SUM: "-" + SUM},
    ),
    *ways(
        "terms_normalised",
        "batch_gradient",
        "you normalise each step's or each episode's term before adding them, which throws away "
        "how good it was. The gradient is normalised once, later, in `train`.",
        {SUM: f"sum({UNIT} for g in {TERMS}) / len(episodes)"},
        {SUM: f"sum({UNIT} for g in {TERMS})"},
        {
            SUM: f"sum({UNIT} for g in [t.sum(0) for t in np.split(np.array({TERMS}), {SPLIT})]) / "
            "len(episodes)"
        },
    ),
    *ways(
        "scores_normalised",
        "batch_gradient",
        "you normalise each score before you weight it. The gradient is normalised once, later, in "
        "`train`.",
        {
            "weights * noise": "weights * noise / (np.linalg.norm(features, axis=1) * "
            "np.linalg.norm(noise, axis=1) + 1e-8)[:, None]"
        },
    ),
    *ways(
        "gradient_normalised",
        "batch_gradient",
        "you normalise the result. Return the plain mean: `train` normalises it.",
        {SUM: f"(g := {SUM}) / (np.linalg.norm(g) + 1e-8)"},
    ),
    *ways(
        "episodes_summed",
        "batch_gradient",
        "you add the episodes up, and do not divide by how many there are.",
        {SUM: "features.T @ (weights * noise)"},
    ),
    *ways(
        "averaged_over_steps",
        "batch_gradient",
        "you divide by the number of steps. Sum within an episode, and average only across "
        "episodes.",
        {SUM: "features.T @ (weights * noise) / len(states)"},
    ),
    *ways(
        "last_episode_only",
        "batch_gradient",
        "only the last episode counts. Your total is set where it should be added to, or is "
        "cleared inside the loop.",
        *(
            {SUM: f"(features.T * ({IN_LAST})) @ (weights * noise){end}"}
            for end in ("", " / len(episodes)")
        ),
    ),
    *ways(
        "outer_discount",
        "batch_gradient",
        "you weight step t by a further gamma^t, as the book's pseudocode does. This lab leaves "
        "that factor out.",
        {WEIGHTS: "np.concatenate([a * gamma ** np.arange(len(a)) for a in advantages])[:"},
    ),
    *ways(
        "reward_in_place_of_return",
        "batch_gradient",
        "each score is weighted by its step's reward alone. It should be by the reward-to-go.",
        {"[rewards_to_go(rewards, gamma) for": "[rewards for"},
    ),
    *ways(
        "baseline_never_used",
        "batch_gradient",
        "the baseline is not subtracted, although `use_baseline` is set.",
        {"if use_baseline:": "if False:"},
    ),
    *ways(
        "baseline_always_used",
        "batch_gradient",
        "the baseline is subtracted even when `use_baseline` is False.",
        {"if use_baseline:": "if True:"},
    ),
    *ways(
        "baseline_added",
        "batch_gradient",
        "you add the baseline. The advantage is what a return has over it.",
        {ADVANTAGE: ADVANTAGE.replace("-", "+")},
    ),
    *ways(
        "baseline_of_own_episode",
        "batch_gradient",
        "you subtract one number from all of an episode's returns. Each time step has its own "
        "baseline, taken across the batch.",
        {ADVANTAGE: "to_go - np.mean(to_go) for"},
        {ADVANTAGE: "to_go - usual[0] for"},
        {ADVANTAGE: "to_go - np.concatenate(returns).mean() for"},
    ),
    *ways(
        "normalised_by_part",
        "normalize",
        "you scale each row, column or entry on its own, which changes the direction. One length "
        "serves the whole matrix.",
        {LENGTH: "(np.linalg.norm(gradient, axis=0) + 1e-8)"},
        {LENGTH: "(np.linalg.norm(gradient, axis=1, keepdims=True) + 1e-8)"},
        {LENGTH: "(abs(gradient) + 1e-8)"},
    ),
    *ways(
        "wrong_norm",
        "normalize",
        "your length is not the root of the sum of the squares. Note that for a matrix, NumPy's "
        "norm of order 2 is something else.",
        {LENGTH: "(np.linalg.norm(gradient, 2) + 1e-8)"},
        {LENGTH: "(abs(gradient).sum() + 1e-8)"},
        {LENGTH: "(abs(gradient).max() + 1e-8)"},
        {LENGTH: "((gradient**2).sum() + 1e-8)"},
    ),
    *ways(
        "no_epsilon",
        "normalize",
        "the 1e-8 is not added to the length. It is there so that a zero gradient does not become "
        "0/0.",
        {LENGTH: "np.linalg.norm(gradient)"},
        {LENGTH: "max(np.linalg.norm(gradient), 1e-8)"},
    ),
    *ways(
        "only_shrinks",
        "normalize",
        "you leave a short gradient as it is. Every gradient is scaled, up or down.",
        {LENGTH: "max(np.linalg.norm(gradient), 1)"},
    ),
    *ways(
        "gradient_overwritten",
        "normalize",
        "you divide the caller's array in place. Return a new one.",
        {f"gradient / {LENGTH}": f"np.divide(gradient, {LENGTH}, out=gradient)"},
    ),
]
