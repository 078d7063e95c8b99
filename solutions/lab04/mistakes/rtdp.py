from rlgrade.authoring.mistakes import Block

from . import shared
from .legal import tried

LEGAL = dict.fromkeys(["greedy", "outcomes", "limit"], tried)
WALK = """
    def worth(outcomes):
        q = 0.0
        for p, s2, r, end in outcomes: q += p * (r if end else r + gamma * V[s2])
        return q
    updated, s, over = [], start, False
    while not over and len(updated) < max_steps:
        best = max(P[s].values(), key=worth)
        drawn = draw_outcome(best, rng)
        value = worth(best)
        V[s] = value
        updated.append(s)
        _, s, _, over = drawn"""
trial = Block("rtdp_trial", WALK + "\n    return updated")
SHARED = {trial: shared}
DRAW, BEGIN = "draw_outcome(best, rng)", "start, False"
LISTED = "= drawn", "= drawn\nif over: updated.append(s)"
BACKUP = "V[s] = max(map(worth, P[s].values()))"

rtdp_backs_up_sample = trial("worth(best)", "worth([(1, *drawn[1:])])")
"""your backup uses only the drawn outcome. RTDP samples where to go, but backs up over all."""

terminal_backed_up = [trial(*LISTED), trial(*LISTED, "if over:", f"if over: {BACKUP};")]
"""you also back up, or list, the state in which the episode ends. The trial stops before it."""

rtdp_outcomes_uniform = trial(DRAW, "best[rng.integers(len(best))]")
"""you draw the outcomes as if they were equally likely. Use their probabilities."""

rtdp_never_draws = [trial(DRAW, "max(best)"), trial(DRAW, "best[0]")]
"""you always follow the same outcome, the first or the likeliest. Draw one by its probability."""

rtdp_ignores_rng = trial(BEGIN, f"{BEGIN}\nrng = np.random.default_rng()")
"""your draws do not come from `rng`, so the caller cannot repeat a trial."""

rtdp_own_seed = [trial(BEGIN, f"{BEGIN}\nrng = np.random.default_rng({n})") for n in (0, 42)]
"""each trial makes a generator with the same seed, and so draws the same outcomes. Use `rng`."""

rtdp_lists_states_once = trial("return updated", "return list(dict.fromkeys(updated))")
"""a state that is updated twice is listed once. List every update."""

rtdp_limit_off_by_one = trial("< max", "<= max")
"""a trial that is cut short makes one update too many. It makes `max_steps` of them."""
