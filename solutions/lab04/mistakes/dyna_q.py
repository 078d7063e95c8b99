from rlgrade.authoring.mistakes import Block

dyna = Block(
    "DynaQ.observe",
    """
    real, n = (state, action), self.planning_steps
    if real not in self.model: self.pairs.append(real)
    self.model[real] = outcome = reward, next_state, terminated
    for turn, pair in enumerate([real, *self.rng.choices(self.pairs, k=n)]):
        (r, s2, end), alpha, Q = self.model[pair] if turn else outcome, self.alpha, self.Q
        target = r if end else r + self.gamma * max(Q[s2])
        self.Q[pair] += alpha * (target - self.Q[pair])
    self.updates += 1 + n
    """,
)
DRAWS, TARGET = "self.rng.choices(self.pairs, k=n)", "target = r"

model_drops_terminal_flag = dyna("if end", "if end and not turn")
"""your planning updates bootstrap from steps that ended the episode. The model must keep the
`terminated` flag. See "Terminated steps" in the handout."""

planning_reuses_real_reward = dyna("(r, s2", "(_, s2", TARGET, f"r = reward\n{TARGET}")
"""your planning updates use the reward of the real step, not that of the pair that they drew."""

planning_reuses_real_next_state = dyna("Q[s2]", "Q[next_state]")
"""your planning updates use the next state of the real step, not that of the drawn pair."""

planning_reuses_real_flag = dyna("if end", "if terminated")
"""your planning updates use the `terminated` flag of the real step, not that of the drawn pair."""

dyna_index_as_value = dyna("max(Q[s2])", "Q[s2].argmax()")
"""your target uses the index of the best action, where it needs that action's value."""

dyna_no_next_value = [
    dyna("if end", "if True"),
    dyna("max(Q[s2])", "1"),
    dyna(TARGET, f"if turn: s2, end = int(end), s2\n{TARGET}"),
]
"""your updates leave out the next state's value for a step that is not terminated. Check the
target, and that you unpack an outcome in the order in which you stored it."""

dyna_reads_one_action = dyna("max(Q[s2])", "Q[s2, pair[1]]")
"""your target reads the same action in the next state. Q-learning takes the best one there."""

dyna_ignores_alpha = dyna("self.alpha", "1")
"""your updates jump all the way to the target. They should move by the step size `alpha`."""

planning_ignores_alpha = dyna("self.alpha", "1 if turn else self.alpha")
"""your planning updates jump all the way to the target. In Dyna-Q they use `alpha` too."""

planning_reads_old_table = dyna("alpha, self.Q", "alpha, Q if turn > 1 else self.Q.copy()")
"""your planning steps all take their targets from the table as it was before them. Each update
should see those before it."""

model_keeps_first_outcome = dyna(
    "self.model[real] = ", "", "for turn", "self.model.setdefault(real, outcome)\nfor turn"
)
"""your model keeps each pair's first outcome. It should hold the last."""

dyna_no_direct_update = dyna("[real, *", "[*", "if turn else", "if True else")
"""you plan, but make no direct update from the real step first."""

dyna_plans_first = dyna(f"real, *{DRAWS}", f"*{DRAWS}, real", "if turn else", "if True else")
"""you plan before the direct update. Make it first, so that planning can pass its news on."""

dyna_leaves_out_newest = dyna(
    "if real", "old = self.pairs[:]\nif real", DRAWS, "(old and self.rng.choices(old, k=n))"
)
"""the pair just seen is not yet among those that you draw. Add it before planning."""

dyna_replays_only_newest = dyna(DRAWS, "[real] * n")
"""every planning step replays the real step. Draw from all the pairs seen so far, with a generator
that you seed only once."""
