from rlgrade.authoring.mistakes import Block

from .legal import labeled

LEGAL = {"stops": labeled, "labels": labeled}
trial = Block(
    "labeled_rtdp_trial",
    """
    def look(s):
        worth = lambda o: sum(p * (r if end else r + gamma * V[s2]) for p, s2, r, end in o)
        return max((worth(o), o) for o in P[s].values())
    updated, s, over = [], start, False
    while not over and s not in solved and len(updated) < max_steps:
        V[s], outcomes = look(s)
        updated.append(s)
        _, s, _, over = draw_outcome(outcomes, rng)
    for root in reversed(updated):
        found, settled = [root] if root not in solved else [], True
        for s in found:
            value, outcomes = look(s)
            if abs(value - V[s]) > tolerance: settled = False
            else: found += {o[1] for o in outcomes if not o[3]} - solved - {*found}
        if not settled:
            for s in found[::-1]: V[s] = look(s)[0]; updated.append(s)
            break
        solved.update(found)
    return updated
    """,
)

trial_passes_solved = trial(" and s not in solved", "")
"""your trial goes on through solved states. Stopping there is what saves the updates."""

labels_by_own_residual = trial("not o[3]", "False")
"""you label a state because it has settled itself. All that greedy actions can reach from it must
have settled too, or its value may yet move."""

signed_residual = trial("abs(value - V[s])", "V[s] - value")
"""you count a state as settled if its backup would raise it, however far. Compare the size of the
move with `tolerance`."""

labels_only_the_root = trial("update(found)", "add(root)")
"""a test that succeeds labels only its first state. All that it explored are solved."""

failed_test_backs_up_nothing = trial("found[::-1]", "[]")
"""a test that fails should back up the states that it explored."""

tests_first_to_last = trial("reversed(updated)", "updated[:]")
"""you test the trial's states from first to last. Begin with the last, which settles first."""
