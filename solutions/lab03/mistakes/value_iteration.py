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
PAIR, LAST = "P[s][a]", "[one for one in P[s][a] if one[1] == s2][-1]"
END = "# end of the state"
STOPS_AT = {sweep: solve("< tol", f"< tol or sweep == {sweep}") for sweep in (1, 2, 3, 100, 1000)}
ONE_SWEEP_IN_PLACE = solve("< tol", "< tol or True", END, "V[s] = worth(new)[s]")

terminated_ignored = solve("0.0 if terminated else ", "")
"""you add the next state's value even when the outcome is terminated. It is worth its reward."""

terminal_reward_lost = solve(BACKUP, f"{BACKUP} * (not terminated)")
"""a terminated outcome is worth nothing to you. It has no future, but its reward still counts."""

outcomes_overwrite = solve("+=", "=")
"""a pair's outcomes overwrite each other, so only the last one counts. Add them up."""

repeated_successors_overwrite = [
    solve(PAIR, "{one[1]: one for one in P[s][a]}.values()"),
    solve("gamma * future", f"gamma * future * ({LAST}[0] == prob)"),
    solve("(reward +", f"({LAST}[2] +"),
]
"""when a next state is listed twice, one of its outcomes is lost. Their probabilities add."""

first_outcome_only = [solve(PAIR, f"{PAIR}[:1]"), solve(PAIR, f"[(1, *{PAIR}[0][1:])]")]
"""you read only the first outcome of each pair. Slippery tasks list several."""

reward_not_weighted = solve(BACKUP, "reward + prob * gamma * future")
"""the outcome's probability multiplies the future, but not the reward. Look at your brackets."""

future_not_weighted = solve(BACKUP, "prob * reward + gamma * future")
"""the outcome's probability multiplies the reward, but not the future. Look at your brackets."""

outcomes_equally_likely = solve("prob * (", "1 / len(P[s][a]) * (")
"""you take the plain mean of a pair's outcomes. Weight each by its probability."""

maximum_starts_at_zero = [solve("max(axis=1", "max(1, initial=0"), solve(END, "new = new.clip(0)")]
"""your maximum never goes below 0, but all values may be negative, as on the cliff."""

planning_reward_discounted = solve(BACKUP, "prob * gamma * (reward + future)")
"""gamma multiplies the reward as well. Only what comes after the reward is discounted."""

only_the_first_reward = STOPS_AT[1]
"""your values hold only the first reward. Either the next state's value never enters, or you stop
after one sweep, as when the old and the new values are one array."""

old_and_new_are_one_array = [STOPS_AT[2], STOPS_AT[3], ONE_SWEEP_IN_PLACE]
"""your sweeps stop almost at once. They do if the old and the new values are one array: `old = new`
copies nothing, so the change between them is always 0."""

change_keeps_its_sign = solve(CHANGE, "(new - Q).max()")
"""you stop while values are still falling. Compare each change's absolute value with `tol`."""

stops_when_some_settle = [
    *(solve(CHANGE, f"np.abs(new - Q){part}") for part in ("[-1].max()", ".min()", ".mean()")),
    solve(CHANGE, "np.abs(new.max(axis=1) - Q.max(axis=1)).max()"),
]
"""you stop when some values have settled. The largest change of any pair must be below `tol`."""

stops_when_sum_settles = solve(CHANGE, "abs(new.sum() - Q.sum())")
"""you stop when the sum of the values settles, but changes can cancel. Use the largest change."""

sweeps_capped = [STOPS_AT[100], STOPS_AT[1000]]
"""you stop after a fixed number of sweeps. It may take thousands: let `tol` decide."""

relative_tolerance = solve(f"{CHANGE} < tol", "np.allclose(new, Q, atol=tol)")
"""`np.allclose` adds a relative tolerance of 1e-5, which stops your sweeps long before `tol`."""

tol_ignored = [solve("< tol", f"< {own}") for own in (1e-10, 1e-8, 1e-6)]
"""you stop at a threshold of your own. Use the `tol` that you are given."""

planning_ignores_epsilon = solve("Q.mean(", "Q.max(")
"""`epsilon` has no effect. An agent that explores does not always get the next state's maximum."""

planning_gives_each_epsilon = solve("Q.mean(", "Q.sum(")
"""each next action gets the whole of epsilon. Exploring is worth their mean, not their sum."""

returns_state_values = solve("return new", "return V")
"""you return V, with one value for each state. Return Q, with one for each state and action."""
