from rlgrade.authoring.mistakes import Block

from . import shared

dyna = Block(
    "DynaQ.observe",
    """
    real, older, n = (state, action), self.pairs[:], self.planning_steps
    if real not in self.model: self.pairs.append(real)
    self.model[real] = outcome = reward, next_state, terminated
    for turn, pair in enumerate([real, *self.rng.choices(self.pairs, k=n)]):
        (r, s2, end), alpha, Q = self.model[pair] if turn else outcome, self.alpha, self.Q
        target = r if end else r + self.gamma * max(Q[s2])
        self.Q[pair] += alpha * (target - self.Q[pair])
    self.updates += 1 + n
    """,
)
SHARED = {dyna: shared}
DRAWS, TARGET = "self.rng.choices(self.pairs, k=n)", "target = r"
KEEP_FIRST = "self.model.setdefault(real, outcome)\nfor turn"
SWAPPED = f"if turn: s2, end = int(end), s2\n{TARGET}"

model_drops_terminal_flag = dyna("if end", "if end and not turn")
"""planning bootstraps from steps that ended the episode. Keep `terminated` in the model."""

planning_reuses_real_reward = dyna("(r, s2", "(_, s2", TARGET, f"r = reward\n{TARGET}")
"""your planning updates use the reward of the real step, not that of the pair that they drew."""

planning_reuses_real_next_state = dyna("Q[s2]", "Q[next_state]")
"""your planning updates use the next state of the real step, not that of the drawn pair."""

planning_reuses_real_flag = dyna("if end", "if terminated")
"""your planning updates use the `terminated` flag of the real step, not that of the drawn pair."""

dyna_index_as_value = dyna("max(Q[s2])", "Q[s2].argmax()")
"""your target uses the index of the best action, where it needs that action's value."""

dyna_no_next_value = [dyna("if end", "if True"), dyna("max(Q[s2])", "1"), dyna(TARGET, SWAPPED)]
"""your target lacks the next state's value. Do you unpack an outcome in its stored order?"""

dyna_reads_one_action = dyna("max(Q[s2])", "Q[s2, pair[1]]")
"""your target reads the same action in the next state. Q-learning takes the best one there."""

planning_ignores_alpha = dyna("self.alpha", "1 if turn else self.alpha")
"""your planning updates jump all the way to the target. In Dyna-Q they use `alpha` too."""

planning_reads_old_table = dyna("alpha, self.Q", "alpha, Q if turn > 1 else self.Q.copy()")
"""your planning steps read Q as it was before them. Each should see the updates before it."""

model_keeps_first_outcome = dyna("self.model[real] = ", "", "for turn", KEEP_FIRST)
"""your model keeps each pair's first outcome. It should hold the last."""

dyna_plans_first = dyna(f"real, *{DRAWS}", f"*{DRAWS}, real", "if turn else", "if True else")
"""you plan before the direct update. Make it first, so that planning can pass its news on."""

dyna_leaves_out_newest = dyna(DRAWS, "(self.rng.choices(older, k=n) if older else [])")
"""the pair just seen is not yet among those that you draw. Add it before planning."""

dyna_replays_only_newest = dyna(DRAWS, "[real] * n")
"""every planning step replays the real step. Draw from all pairs, and seed only once."""
