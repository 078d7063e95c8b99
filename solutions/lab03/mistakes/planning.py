"""Mistakes in value iteration, and in the blackjack policy."""

from rlgrade.authoring.mistakes import ways

WORTH = "V = (1 - epsilon) * Q.max(axis=1) + epsilon * Q.mean(axis=1)"
FUTURE = "future = 0.0 if terminated else V[successor]"
BACKUP = "backup[s, a] += prob * (reward + gamma * future)"
LAST = "[one for one in P[s][a] if one[1] == successor][-1]"
SETTLED = "if np.abs(backup - Q).max() < tol:"
PLAY = "return STICK if player_sum >= stick_from[dealer_card - 1] else HIT"


def sweeps(count: int, in_place: bool = False) -> dict[str, str]:
    edits = {
        "    while True:\n        V =": f"    for sweep in range({count}):\n        V =",
        SETTLED: f"if sweep == {count - 1} or np.abs(backup - Q).max() < tol:",
    }
    refresh = "V[s] = (1 - epsilon) * backup[s].max() + epsilon * backup[s].mean()"
    after_state = f"{BACKUP}\n            if a == Q.shape[1] - 1:\n                {refresh}"
    return edits | ({BACKUP: after_state} if in_place else {})


MISTAKES = [
    *ways(
        "terminated_ignored",
        "value_iteration",
        "you add the next state's value even when the outcome is terminated. FrozenLake hides "
        "this, as its final states are worth 0. In Taxi, the fare is paid again and again.",
        {FUTURE: "future = V[successor]"},
    ),
    *ways(
        "terminal_reward_lost",
        "value_iteration",
        "an outcome that is terminated is worth nothing to you. It has no future, but its reward "
        "still counts.",
        {BACKUP: f"{BACKUP} * (not terminated)"},
    ),
    *ways(
        "outcomes_overwrite",
        "value_iteration",
        "a pair's outcomes overwrite each other, so only the last one counts. Add them up.",
        {BACKUP: BACKUP.replace("+=", "=")},
    ),
    *ways(
        "repeated_successors_overwrite",
        "value_iteration",
        "when a next state is listed twice, one of its outcomes is lost. Their probabilities add.",
        {"in P[s][a]:": "in {outcome[1]: outcome for outcome in P[s][a]}.values():"},
        # As arrays indexed by the next state, where only the chances or only the rewards are lost.
        {FUTURE: f"{FUTURE}\n                future *= {LAST}[0] == prob"},
        {FUTURE: f"{FUTURE}\n                reward = {LAST}[2]"},
    ),
    *ways(
        "first_outcome_only",
        "value_iteration",
        "you read only the first outcome of each pair. Slippery tasks list several.",
        {"in P[s][a]:": "in P[s][a][:1]:"},
        {"in P[s][a]:": "in [(1, *P[s][a][0][1:])]:"},
    ),
    *ways(
        "reward_not_weighted",
        "value_iteration",
        "the reward is not weighted by its outcome's probability. The probability multiplies both "
        "the reward and the future: look at your brackets.",
        {BACKUP: "backup[s, a] += reward + prob * gamma * future"},
    ),
    *ways(
        "future_not_weighted",
        "value_iteration",
        "the next state's value is not weighted by its outcome's probability. The probability "
        "multiplies both the reward and the future: look at your brackets.",
        {BACKUP: "backup[s, a] += prob * reward + gamma * future * (prob > 0)"},
    ),
    *ways(
        "outcomes_equally_likely",
        "value_iteration",
        "you take the plain mean of a pair's outcomes. Weight each by its probability.",
        {BACKUP: "backup[s, a] += (reward + gamma * future) / len(P[s][a])"},
    ),
    *ways(
        "maximum_starts_at_zero",
        "value_iteration",
        "your maximum over the actions never goes below 0. Where all rewards are negative, as on "
        "the cliff, so are all values.",
        {WORTH: WORTH.replace("max(axis=1)", "max(axis=1, initial=0)")},
        {SETTLED: f"backup = backup.clip(0)\n        {SETTLED}"},
    ),
    *ways(
        "planning_reward_discounted",
        "value_iteration",
        "gamma multiplies the reward as well. Only what comes after the reward is discounted.",
        {BACKUP: "backup[s, a] += prob * gamma * (reward + future)"},
    ),
    *ways(
        "only_the_first_reward",
        "value_iteration",
        "your values hold only the first reward. Either the next state's value never enters, or "
        "you stop after one sweep, as when the old and the new values are one array.",
        sweeps(1),
    ),
    *ways(
        "old_and_new_are_one_array",
        "value_iteration",
        "your sweeps stop almost at once. They do if the old and the new values are one array: "
        "`old = new` copies nothing, so the change between them is always 0.",
        sweeps(2),
        sweeps(3),
        sweeps(1, in_place=True),
    ),
    *ways(
        "change_keeps_its_sign",
        "value_iteration",
        "you stop while values are still falling. Compare the size of each change with `tol`, "
        "whatever its sign.",
        {SETTLED: "if (backup - Q).max() < tol:"},
    ),
    *ways(
        "stops_when_some_settle",
        "value_iteration",
        "you stop as soon as some of the values have settled. It is the largest change of the "
        "whole sweep, over every state and action, that must be below `tol`.",
        {SETTLED: "if np.abs(backup - Q)[-1].max() < tol:"},
        {SETTLED: "if np.abs(backup - Q).min() < tol:"},
        {SETTLED: "if np.abs(backup - Q).mean() < tol:"},
        {SETTLED: "if np.abs(backup.max(axis=1) - Q.max(axis=1)).max() < tol:"},
    ),
    *ways(
        "sweeps_capped",
        "value_iteration",
        "you stop after a fixed number of sweeps. With gamma near 1 it takes thousands: let `tol` "
        "decide.",
        sweeps(100),
        sweeps(1000),
    ),
    *ways(
        "relative_tolerance",
        "value_iteration",
        "`np.allclose` adds a relative tolerance of 1e-5 of its own, which stops your sweeps long "
        "before `tol` would.",
        {SETTLED: "if np.allclose(backup, Q, atol=tol):"},
    ),
    *ways(
        "tol_ignored",
        "value_iteration",
        "you stop at a threshold of your own. Use the `tol` that you are given.",
        *({SETTLED: SETTLED.replace("tol", own)} for own in ("1e-10", "1e-8", "1e-6")),
    ),
    *ways(
        "planning_ignores_epsilon",
        "value_iteration",
        "`epsilon` has no effect. An agent that explores does not always get the next state's "
        "maximum.",
        {WORTH: "V = Q.max(axis=1)"},
    ),
    *ways(
        "planning_gives_each_epsilon",
        "value_iteration",
        "each action of the next state gets the whole of epsilon. Exploring is worth the mean of "
        "their values, and not the sum.",
        {WORTH: WORTH.replace("Q.mean(axis=1)", "Q.sum(axis=1)")},
    ),
    *ways(
        "returns_state_values",
        "value_iteration",
        "you return V, with one value for each state. Return Q, with a row for each state and a "
        "column for each action.",
        {"return backup": "return V"},
    ),
    *ways(
        "hit_and_stick_swapped",
        "blackjack_policy",
        "your actions are the wrong way round. In Gymnasium, 0 sticks and 1 hits.",
        {PLAY: PLAY.replace(">=", "<")},
    ),
    *ways(
        "sticks_one_late",
        "blackjack_policy",
        "you hit on the very sums that the table lists. They are the lowest on which to stick.",
        {PLAY: PLAY.replace(">=", ">")},
    ),
    *ways(
        "dealer_card_shifted",
        "blackjack_policy",
        "you read the table one column off. The dealer's cards run from 1, the ace, to 10, but "
        "Python counts from 0.",
        {PLAY: PLAY.replace("dealer_card - 1", "dealer_card % 10")},
        {PLAY: PLAY.replace("dealer_card - 1", "dealer_card - 2")},
    ),
    *ways(
        "usable_ace_ignored",
        "blackjack_policy",
        "you play a hand with a usable ace like any other. One more card cannot bust it, so it is "
        "worth hitting for longer.",
        {"if usable_ace:\n        stick_from": "if False:\n        stick_from"},
    ),
    *ways(
        "ace_charts_swapped",
        "blackjack_policy",
        "the rules for hands with and without a usable ace have changed places.",
        {"if usable_ace:\n        stick_from": "if not usable_ace:\n        stick_from"},
    ),
]
