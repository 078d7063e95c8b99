from rlgrade.authoring.mistakes import Mistake

from .forms import of

MISTAKES: list[Mistake] = []
to_go, baseline, gradient, normalize = (
    of(question, MISTAKES)
    for question in ("rewards_to_go", "baseline", "batch_gradient", "normalize")
)

LATER = "reward + gamma * later"
RESULT = "np.array(returns[::-1])"

to_go("gamma_left_out", "your returns are not discounted.", LATER, "reward + later")
to_go(
    "first_reward_discounted",
    "each step's own reward is discounted too. It counts in full, and only the later ones are "
    "discounted.",
    LATER,
    "gamma * (reward + later)",
)
to_go(
    "returns_reversed",
    "your returns are in reverse order. After working backwards, turn the list round.",
    RESULT,
    "np.array(returns)",
)
to_go(
    "returns_of_the_past",
    "each return sums the rewards before its step. An action can only affect those from its step "
    "on.",
    "reversed(np.asarray(rewards).tolist()):\n        later = "
    + LATER
    + "\n        returns.append(later)",
    "np.asarray(rewards).tolist():\n        later = "
    + LATER
    + "\n        returns.insert(0, later)",
)
to_go(
    "discounted_from_start",
    "you discount each reward by its time since the episode began. The return of step t "
    "discounts from t on.",
    RESULT,
    RESULT + " * gamma ** np.arange(len(returns))",
)
to_go(
    "whole_return_at_every_step",
    "every step gets the whole episode's return. Rewards that came before a step are only noise "
    "to it.",
    RESULT,
    "np.full(len(returns), later)",
)
to_go(
    "returns_rounded",
    "integer rewards give you an integer array, which cuts the fractions off. Make an array of "
    "floats.",
    RESULT,
    RESULT + ".astype(np.asarray(rewards).dtype)",
)
to_go(
    "rewards_overwritten",
    "you write the returns into the caller's array of rewards, which are needed again for the "
    "learning curve.",
    "return " + RESULT,
    "rewards[:] = returns[::-1]\n    return " + RESULT,
)

MEANS = "totals / counts"

baseline(
    "one_baseline_for_all_steps",
    "you take one mean over all time steps. Returns shrink as the end nears, so each step needs "
    "its own.",
    MEANS,
    "np.full(len(totals), totals.sum() / counts.sum())",
)
baseline(
    "baseline_summed",
    "you add the episodes' returns up, and do not divide by how many there are.",
    MEANS,
    "totals",
)
baseline(
    "baseline_counts_ended_episodes",
    "an episode that has ended counts as a return of 0. Divide by the number of episodes that "
    "reach each step.",
    MEANS,
    "totals / len(returns)",
)
baseline(
    "baseline_latest_episode",
    "each episode's returns replace those before it, where they should be added.",
    "totals[: len(episode)] += episode",
    "totals[: len(episode)] = episode",
)

SUM = "features.T @ (weights * noise) / len(episodes)"
NOISE = "actions - features @ theta"
ADVANTAGE = "to_go - usual[: len(to_go)] for"
WEIGHTS = "np.concatenate(advantages)[:"
TERMS = "[np.outer(f, n) for f, n in zip(features, weights * noise)]"
UNIT = "g / (np.linalg.norm(g) + 1e-8)"
SPLIT = "np.cumsum([len(r) for r in returns])[:-1]"

gradient(
    "gradient_at_clipped_action",
    "you take the scores at the clipped actions. Use the actions as they were drawn.",
    NOISE,
    "actions.clip(-MAX_MOVE, MAX_MOVE) - features @ theta",
)
gradient(
    "mean_from_leftover_state",
    "every score uses the mean of one and the same state, perhaps a variable that an earlier "
    "loop left behind. Each step has its own.",
    NOISE,
    "actions - features[-1] @ theta",
    "actions - features[0] @ theta",
)
gradient(
    "gradient_ignores_mean",
    "your scores use the actions, and not their distances from the means.",
    NOISE,
    "actions",
)
gradient(
    "gradient_without_bias",
    "the last row of your gradient is 0, so the bias would never be learned.",
    SUM,
    SUM + " * [[1], [1], [0]]",
)
gradient(
    "gradient_sign",
    "your gradient points downhill, as a loss's would. This one is of the return.",
    SUM,
    "-" + SUM,
)
gradient(
    "terms_normalised",
    "you normalise each step's or each episode's term before adding them, which throws away how "
    "good it was. The gradient is normalised once, later, in `train`.",
    SUM,
    f"sum({UNIT} for g in {TERMS}) / len(episodes)",
    f"sum({UNIT} for g in {TERMS})",
    f"sum({UNIT} for g in [t.sum(0) for t in np.split(np.array({TERMS}), {SPLIT})]) / "
    "len(episodes)",
)
gradient(
    "scores_normalised",
    "you normalise each score before you weight it. The gradient is normalised once, later, in "
    "`train`.",
    "weights * noise",
    "weights * noise / (np.linalg.norm(features, axis=1) * np.linalg.norm(noise, axis=1) + "
    "1e-8)[:, None]",
)
gradient(
    "gradient_normalised",
    "you normalise the result. Return the plain mean: `train` normalises it.",
    SUM,
    f"(g := {SUM}) / (np.linalg.norm(g) + 1e-8)",
)
gradient(
    "episodes_summed",
    "you add the episodes up, and do not divide by how many there are.",
    SUM,
    "features.T @ (weights * noise)",
)
gradient(
    "averaged_over_steps",
    "you divide by the number of steps. Sum within an episode, and average only across episodes.",
    SUM,
    "features.T @ (weights * noise) / len(states)",
)
gradient(
    "last_episode_only",
    "only the last episode counts. Your total is set where it should be added to, or is cleared "
    "inside the loop.",
    SUM,
    *(
        "(features.T * (np.arange(len(states)) >= len(states) - len(returns[-1]))) @ (weights * "
        f"noise){end}"
        for end in ("", " / len(episodes)")
    ),
)
gradient(
    "outer_discount",
    "you weight step t by a further gamma^t, as the book's pseudocode does. This lab leaves that "
    "factor out.",
    WEIGHTS,
    "np.concatenate([a * gamma ** np.arange(len(a)) for a in advantages])[:",
)
gradient(
    "reward_in_place_of_return",
    "each score is weighted by its step's reward alone. It should be by the reward-to-go.",
    "[rewards_to_go(rewards, gamma) for",
    "[rewards for",
)
gradient(
    "baseline_never_used",
    "the baseline is not subtracted, although `use_baseline` is set.",
    "if use_baseline:",
    "if False:",
)
gradient(
    "baseline_always_used",
    "the baseline is subtracted even when `use_baseline` is False.",
    "if use_baseline:",
    "if True:",
)
gradient(
    "baseline_added",
    "you add the baseline. The advantage is what a return has over it.",
    ADVANTAGE,
    ADVANTAGE.replace("-", "+"),
)
gradient(
    "baseline_of_own_episode",
    "you subtract one number from all of an episode's returns. Each time step has its own "
    "baseline, taken across the batch.",
    ADVANTAGE,
    "to_go - np.mean(to_go) for",
    "to_go - usual[0] for",
    "to_go - np.concatenate(returns).mean() for",
)

LENGTH = "(np.linalg.norm(gradient) + 1e-8)"

normalize(
    "normalised_by_part",
    "you scale each row, column or entry on its own, which changes the direction. One length "
    "serves the whole matrix.",
    LENGTH,
    "(np.linalg.norm(gradient, axis=0) + 1e-8)",
    "(np.linalg.norm(gradient, axis=1, keepdims=True) + 1e-8)",
    "(abs(gradient) + 1e-8)",
)
normalize(
    "wrong_norm",
    "your length is not the root of the sum of the squares. Note that for a matrix, NumPy's norm "
    "of order 2 is something else.",
    LENGTH,
    "(np.linalg.norm(gradient, 2) + 1e-8)",
    "(abs(gradient).sum() + 1e-8)",
    "(abs(gradient).max() + 1e-8)",
    "((gradient**2).sum() + 1e-8)",
)
normalize(
    "no_epsilon",
    "the 1e-8 is not added to the length. It is there so that a zero gradient does not become 0/0.",
    LENGTH,
    "np.linalg.norm(gradient)",
    "max(np.linalg.norm(gradient), 1e-8)",
)
normalize(
    "only_shrinks",
    "you leave a short gradient as it is. Every gradient is scaled, up or down.",
    LENGTH,
    "max(np.linalg.norm(gradient), 1)",
)
normalize(
    "gradient_overwritten",
    "you divide the caller's array in place. Return a new one.",
    f"gradient / {LENGTH}",
    f"np.divide(gradient, {LENGTH}, out=gradient)",
)
