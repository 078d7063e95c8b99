from rlgrade.authoring.mistakes import Block

learn = Block(
    "td_lambda",
    """
    old, V, z = V, V.copy(), np.zeros(len(V))
    for t, state in enumerate(states):
        ahead = V[states[t + 1]] if t < len(states) - 1 else 0.0
        delta = rewards[t] + gamma * ahead - V[state]
        z *= gamma * lam
        z[state] += 1
        V += alpha * delta * z
    return V
    """,
)

decay_without_gamma = learn("gamma * lam", "lam")
"""your traces shrink by λ alone. They shrink by γλ."""

decay_without_lambda = learn("gamma * lam", "gamma")
"""your traces shrink by γ alone. They shrink by γλ."""

decay_before_use = learn("z[state] += 1", "z[state] += gamma * lam")
"""the new trace shrinks before it is used. The current state gets the whole of the error."""

replacing_traces = learn("z[state] += 1", "z[state] = 1")
"""a revisit sets the trace to 1. This question asks for accumulating traces, which gain 1."""

only_this_state = learn("V += alpha * delta * z", "V[state] += alpha * delta * z[state]")
"""only the current state learns. Every state moves, in proportion to its trace."""

bootstraps_at_the_end = learn("else 0.0", "else V[state]")
"""the last step adds the value of a state. It leads to the terminal state, which is worth 0."""

old_values = learn("V[states[t + 1]]", "old[states[t + 1]]", "- V[state]", "- old[state]")
"""your TD errors use the values from before the episode. Use the values as they stand."""

changes_its_argument = learn("V.copy()", "V")
"""you change the array that you were given. Work on `V.copy()`, and return that."""
