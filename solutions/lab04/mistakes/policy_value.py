from rlgrade.authoring.mistakes import Block

solve = Block(
    "policy_value",
    """
    R, T = np.zeros(len(P)), np.zeros((len(P), len(P)))
    for s, a in enumerate(policy):
        for prob, s2, reward, terminated in P[s][a]:
            R[s] += prob * reward
            if not terminated: T[s, s2] += prob
    return np.linalg.solve(np.eye(len(P)) - gamma * T, R)
    """,
)
PAY, MOVE = ("R[s] +=", "R[s] ="), ("s2] +=", "s2] =")
ITERATE = """V = 0 * R
for _ in range({}):
    V, old = R + gamma * T @ V, V
    if abs(V - old).max() < {}: break
return V  #"""

evaluation_ignores_terminated = solve("not terminated", "True")
"""you add the next state's value even for an outcome that is terminated. See "Terminated steps" in
the handout."""

evaluation_flag_inverted = solve("not terminated", "terminated")
"""you add the next state's value only for outcomes that are terminated. It is the other way round.
See "Terminated steps" in the handout."""

evaluation_no_next_value = solve("not terminated", "False")
"""each state gets only its expected reward. Add the discounted value of the next state."""

evaluation_outcomes_overwrite = [solve(*MOVE), solve(*PAY), solve(*MOVE, *PAY)]
"""outcomes overwrite each other where they should add up. A next state may be listed twice."""

evaluation_reward_not_weighted = solve("prob * reward", "reward")
"""an outcome's reward counts in full. It should be weighted by the outcome's probability."""

evaluation_transposed = solve("T[s, s2]", "T[s2, s]")
"""your matrix of moves is transposed. A row is the state that a move leaves."""

evaluation_inexact = [
    solve("return", ITERATE.format(*limits)) for limits in [(10**6, 1e-9), (10**6, 1e-6), (1000, 0)]
]
"""your values are close, but not exact. Either they are rounded, as float32 does, or an iteration
stops too soon: if a sweep still moves a value by d, the error can be as large as d * gamma / (1 -
gamma). Solve the linear equations, or go on for longer."""
