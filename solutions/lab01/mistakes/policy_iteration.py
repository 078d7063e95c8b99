from rlgrade.authoring.mistakes import Block

from .optimum import without_limit

LEGAL = dict.fromkeys(["one_step", "optimal", "random_start"], without_limit)

iterate = Block(
    "policy_iteration",
    """
    found = [policy]
    for n in range(1, 100):
        V = evaluate_exactly(T, R, found[-1], gamma)
        Q = R + gamma * T @ V
        new = np.eye(R.shape[1])[Q.argmax(axis=1)]
        if (Q.max(axis=1) - V < 1e-8).all():
            break
        found.append(new)
    return found
    """,
)
STABLE = "(Q.max(axis=1) - V < 1e-8).all()"

ties_never_settle = iterate(STABLE, "np.array_equal(new, found[-1])")
"""you go on for as long as the policy changes. Rounding can make tied actions look best in turn,
for ever. Stop when no state would gain as much as 1e-8."""

improves_once = iterate("range(1, 100)", "range(1)")
"""you improve the policy only once. The new policy has new values, so it may be improved again."""

rounds_limited = [iterate("range(1, 100)", f"range({n})") for n in (10, 20)]
"""you stop after a fixed number of rounds. Go on until no state can gain."""

stops_when_one_is_stable = [iterate(".all()", ".any()"), iterate(".all()", "[-1]")]
"""you stop as soon as one state cannot be improved. That must be true of every state."""

margin_too_wide = iterate("1e-8", "1e-4")
"""you ignore gains that are small but real. Only a gain below 1e-8 may be ignored."""

compares_likeliest_actions = iterate(
    STABLE, "(Q.max(axis=1) - Q[range(len(Q)), found[-1].argmax(axis=1)] < 1e-8).all()"
)
"""you stop when the policy's likeliest action is a best one. A policy that sometimes takes another
action can still be improved."""

list_starts_elsewhere = [
    iterate("return found", "return found[1:] or found"),
    iterate("return found", "return found[-1:] * len(found)"),
    iterate("[policy]", "[np.ones(R.shape) / R.shape[1]]"),
]
"""your list does not start with the given policy. Either you leave it out, or you change one array
in place, so that the list holds the same array again and again."""

returns_one_policy = iterate("return found", "return found[-1]")
"""your result is not a list of tables. Return every policy that you evaluated, each with a row for
each state and a column for each action."""

start_written_over = iterate("found.append(new)", "policy[:] = new")
"""you write into the policy that you were given. Make a new array in each round."""
