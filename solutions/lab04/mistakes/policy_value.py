from rlgrade.authoring.mistakes import Block

from . import shared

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
SHARED = {solve: shared}
PAY, MOVE = ("R[s] +=", "R[s] ="), ("s2] +=", "s2] =")
ITERATE = """V = 0 * R
for _ in range({}):
    V, old = R + gamma * T @ V, V
    if abs(V - old).max() < {}: break
return V  #"""
TOO_SOON = [(10**6, 1e-9), (10**6, 1e-6), (1000, 0)]  # the most sweeps, and the last change

evaluation_flag_inverted = solve("not terminated", "terminated")
"""you add the next state's value only for terminated outcomes. It is the other way round."""

evaluation_no_next_value = solve("not terminated", "False")
"""each state gets only its expected reward. Add the discounted value of the next state."""

evaluation_outcomes_overwrite = [solve(*MOVE), solve(*PAY), solve(*MOVE, *PAY)]
"""outcomes overwrite each other where they should add up. A next state may be listed twice."""

evaluation_transposed = solve("T[s, s2]", "T[s2, s]")
"""your matrix of moves is transposed. A row is the state that a move leaves."""

evaluation_inexact = [solve("return", ITERATE.format(*limits)) for limits in TOO_SOON]
"""your values are close, but not exact. Either float32 rounds them, or an iteration stops too soon:
a last change of d can leave an error of d * gamma / (1 - gamma)."""
