from rlgrade.authoring.mistakes import Block

from . import shared

sweep = Block(
    "sweep",
    """
    old = V.copy()
    for s in states:
        value = -math.inf
        for outcomes in P[s].values():
            q = 0.0
            for p, s2, r, end in outcomes: q += p * (r if end else r + gamma * V[s2])
            value = max(value, q)
        V[s] = value
    """,
)
SHARED = {sweep: shared}

sweep_keeps_old_value = [sweep("-math.inf", "V[s]"), sweep("] = value", "] = min(V[s], value)")]
"""a state's old value competes with its backup. The backup replaces it, up or down."""

sweep_writes_between_actions = sweep("value = max", "V[s] = value = max")
"""you write to `V[state]` before all its actions are valued. One may lead back to that state."""

sweep_synchronous = sweep("V[s2]", "old[s2]")
"""all of your backups read the values from before the sweep. Each should see those before it."""

sweep_ignores_states = [sweep("states", "sorted(states)"), sweep("states", "range(len(P))")]
"""you sweep all states, or in an order of your own. Follow `states` as it is given."""
