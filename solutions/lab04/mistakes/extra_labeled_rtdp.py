from rlgrade.authoring.mistakes import Block

from .legal import labeled
from .rtdp import WALK

LEGAL = {"stops": labeled, "labels": labeled}
trial = Block(
    "labeled_rtdp_trial",
    WALK.replace("not over", "not over and s not in solved")
    + """
    for root in reversed(updated):
        found, settled = [root] if root not in solved else [], True
        for s in found:
            best = max(P[s].values(), key=worth)
            if abs(worth(best) - V[s]) > tolerance: settled = False
            else: found += {o[1] for o in best if not o[3]} - solved - {*found}
        if not settled:
            for s in found[::-1]: V[s] = max(map(worth, P[s].values())); updated.append(s)
            break
        solved.update(found)
    return updated
    """,
)

trial_passes_solved = trial(" and s not in solved", "")
"""your trial goes on through solved states. Stopping there is what saves the updates."""

labels_by_own_residual = trial("not o[3]", "False")
"""you label a state once it has settled itself. All that greedy actions reach must have too."""

signed_residual = trial("abs(worth(best) - V[s])", "V[s] - worth(best)")
"""a state whose value would rise counts as settled. Compare the move's size with `tolerance`."""

labels_only_the_root = trial("update(found)", "add(root)")
"""a test that succeeds labels only its first state. All that it explored are solved."""

failed_test_backs_up_nothing = trial("found[::-1]", "[]")
"""a test that fails should back up the states that it explored."""

tests_first_to_last = trial("reversed(updated)", "updated[:]")
"""you test the trial's states from first to last. Begin with the last, which settles first."""
