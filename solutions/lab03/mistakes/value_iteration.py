from rlgrade.authoring.mistakes import Block

solve = Block(
    "value_iteration",
    """
    def worth(Q):
        return (1 - epsilon) * Q.max(axis=1) + epsilon * Q.mean(axis=1)

    Q = np.zeros((len(P), len(P[0])))
    for sweep in range(1, 10**9):
        V, new = worth(Q), np.zeros_like(Q)
        for s in range(len(P)):
            for a in range(len(P[0])):
                for prob, s2, reward, terminated in P[s][a]:
                    future = 0.0 if terminated else V[s2]
                    new[s, a] += prob * (reward + gamma * future)
            # end of the state
        if np.abs(new - Q).max() < tol:
            return new
        Q = new
    """,
)
BACKUP, CHANGE = "prob * (reward + gamma * future)", "np.abs(new - Q).max()"
LAST = "[one for one in P[s][a] if one[1] == s2][-1]"
IN_PLACE = "# end of the state", "V[s] = worth(new)[s]"

terminated_ignored = solve("0.0 if terminated else ", "")
"""you add the next state's value even when the outcome is terminated. FrozenLake hides this, as its
final states are worth 0. In Taxi, the fare is paid again and again."""

terminal_reward_lost = solve(BACKUP, f"{BACKUP} * (not terminated)")
"""an outcome that is terminated is worth nothing to you. It has no future, but its reward still
counts."""

outcomes_overwrite = solve("+=", "=")
"""a pair's outcomes overwrite each other, so only the last one counts. Add them up."""

repeated_successors_overwrite = [
    solve("in P[s][a]:", "in {one[1]: one for one in P[s][a]}.values():"),
    solve("gamma * future", f"gamma * future * ({LAST}[0] == prob)"),
    solve("(reward +", f"({LAST}[2] +"),
]
"""when a next state is listed twice, one of its outcomes is lost. Their probabilities add."""

first_outcome_only = [
    solve("in P[s][a]:", "in P[s][a][:1]:"),
    solve("in P[s][a]:", "in [(1, *P[s][a][0][1:])]:"),
]
"""you read only the first outcome of each pair. Slippery tasks list several."""

reward_not_weighted = solve(BACKUP, "reward + prob * gamma * future")
"""the reward is not weighted by its outcome's probability. The probability multiplies both the
reward and the future: look at your brackets."""

future_not_weighted = solve(BACKUP, "prob * reward + gamma * future")
"""the next state's value is not weighted by its outcome's probability. The probability multiplies
both the reward and the future: look at your brackets."""

outcomes_equally_likely = solve("prob * (", "1 / len(P[s][a]) * (")
"""you take the plain mean of a pair's outcomes. Weight each by its probability."""

maximum_starts_at_zero = [
    solve("max(axis=1)", "max(axis=1, initial=0)"),
    solve("# end of the state", "new = new.clip(0)"),
]
"""your maximum over the actions never goes below 0. Where all rewards are negative, as on the
cliff, so are all values."""

planning_reward_discounted = solve(BACKUP, "prob * gamma * (reward + future)")
"""gamma multiplies the reward as well. Only what comes after the reward is discounted."""

only_the_first_reward = solve("< tol", "< tol or True")
"""your values hold only the first reward. Either the next state's value never enters, or you stop
after one sweep, as when the old and the new values are one array."""

old_and_new_are_one_array = [
    solve("< tol", "< tol or sweep == 2"),
    solve("< tol", "< tol or sweep == 3"),
    solve("< tol", "< tol or True", *IN_PLACE),
]
"""your sweeps stop almost at once. They do if the old and the new values are one array: `old = new`
copies nothing, so the change between them is always 0."""

change_keeps_its_sign = solve(CHANGE, "(new - Q).max()")
"""you stop while values are still falling. Compare the size of each change with `tol`, whatever its
sign."""

stops_when_some_settle = [
    *(solve(CHANGE, f"np.abs(new - Q){part}") for part in ("[-1].max()", ".min()", ".mean()")),
    solve(CHANGE, "np.abs(new.max(axis=1) - Q.max(axis=1)).max()"),
]
"""you stop as soon as some of the values have settled. It is the largest change of the whole sweep,
over every state and action, that must be below `tol`."""

stops_when_sum_settles = solve(CHANGE, "abs(new.sum() - Q.sum())")
"""you stop when the sum of the values stops moving. Changes up and down can cancel: look at the
largest change of any one value."""

sweeps_capped = [solve("< tol", "< tol or sweep == 100"), solve("< tol", "< tol or sweep == 1000")]
"""you stop after a fixed number of sweeps. With gamma near 1 it takes thousands: let `tol`
decide."""

relative_tolerance = solve(f"{CHANGE} < tol", "np.allclose(new, Q, atol=tol)")
"""`np.allclose` adds a relative tolerance of 1e-5 of its own, which stops your sweeps long before
`tol` would."""

tol_ignored = [solve("< tol", f"< {own}") for own in (1e-10, 1e-8, 1e-6)]
"""you stop at a threshold of your own. Use the `tol` that you are given."""

planning_ignores_epsilon = solve("Q.mean(", "Q.max(")
"""`epsilon` has no effect. An agent that explores does not always get the next state's maximum."""

planning_gives_each_epsilon = solve("Q.mean(", "Q.sum(")
"""each action of the next state gets the whole of epsilon. Exploring is worth the mean of their
values, and not the sum."""

returns_state_values = solve("return new", "return V")
"""you return V, with one value for each state. Return Q, with a row for each state and a column for
each action."""
