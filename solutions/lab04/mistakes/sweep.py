from rlgrade.authoring.mistakes import Block

sweep = Block(
    "sweep",
    """
    old = V.copy()
    for s in states:
        best = -math.inf
        for outcomes in P[s].values():
            q = 0.0
            for p, s2, r, end in outcomes: q += p * (r if end else r + gamma * V[s2])
            best = max(best, q)
        V[s] = best
    """,
)

sweep_ignores_terminated = sweep("r if end else ", "")
"""your backup adds the next state's value even for a terminated outcome. See "Terminated steps" in
the handout."""

sweep_outcomes_overwrite = sweep("+=", "=")
"""each outcome overwrites the one before. An action's value is the sum over them."""

sweep_first_outcome_only = [
    sweep("in outcomes", f"in {x}") for x in ("outcomes[:1]", "[(1, *outcomes[0][1:])]")
]
"""your backup reads only each action's first outcome. Add up all of them, by their
probabilities."""

sweep_reward_not_weighted = sweep("p * (r if end else r +", "r + p * (0 if end else")
"""an outcome's reward counts in full. It should be weighted by its probability."""

sweep_maximum_from_zero = sweep("-math.inf", "0")
"""your running maximum starts at 0, so no value can be negative."""

sweep_keeps_old_value = [sweep("-math.inf", "V[s]"), sweep("] = best", "] = min(V[s], best)")]
"""a state's old value competes with its backup. The backup replaces it, up or down."""

sweep_writes_between_actions = sweep("best = max", "V[s] = best = max")
"""you write to `V[state]` before all of its actions are valued, which spoils an action that leads
back to that state. Find the best value first, and then assign it."""

sweep_no_discount = sweep("gamma * ", "")
"""your backup leaves out gamma."""

sweep_on_a_copy = sweep("old =", "V =")
"""the caller's `V` never changes. Assign each backup to `V[state]`, and not to a copy."""

sweep_synchronous = sweep("V[s2]", "old[s2]")
"""all of your backups read the values from before the sweep. Each should see those before it."""

sweep_ignores_states = [sweep("states", "sorted(states)"), sweep("states", "range(len(P))")]
"""you sweep all states, or in an order of your own. Follow `states` as it is given."""
