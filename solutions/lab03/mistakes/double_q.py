from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

init = Block("DoubleQLearning.__init__", "self.Q2 = np.zeros((n_states, n_actions))")
values = Block("DoubleQLearning.values")
update = Block(
    "DoubleQLearning.update",
    """
    first = self.rng.random() < 0.5
    Q, other = (self.Q, self.Q2) if first else (self.Q2, self.Q)
    best = Q[next_state].argmax()
    next_value = 0.0 if terminated else other[next_state, best]
    estimate = Q[state, action]
    delta = reward + self.gamma * next_value - estimate
    counts = vars(self).setdefault("both_counts", {})
    n = counts[first, state, action] = counts.get((first, state, action), 0) + 1
    rate = self.alpha(n) if callable(self.alpha) else self.alpha
    Q[state, action] += rate * delta
    """,
)
SHARED = {update: td_mistakes}
COIN, MOVE = "self.rng.random() < 0.5", "Q[state, action] += "
OTHER_MOVES = "other[state, action] += rate * ({} - other[state, action])\n"
OTHER_TARGET = "reward + (not terminated) * self.gamma * Q[next_state, other[next_state].argmax()]"
OTHER_SELECTS = "best = Q", "best = other"
LEGAL = {"values": lambda Q, Q2, state: [(Q + Q2)[state], (Q + Q2)[state] / 2]}

evaluates_own_choice = [update("other[", f"{table}[") for table in ("Q", "self.Q", "self.Q2")]
"""the table that selects the next action also evaluates it. The other table must evaluate it."""

other_table_selects = [update(*OTHER_SELECTS), update("other[", "Q[", *OTHER_SELECTS)]
"""the wrong table selects the next action. The updated one selects, and the other evaluates."""

sum_selects = update("best = Q", "best = (Q + other)")
"""both tables together select the next action. In the target, the updated table selects alone."""

selects_in_current_state = update("Q[next_state]", "Q[state]")
"""the best action is looked up in the current state. Select it in `next_state`."""

double_uses_next_action = update("Q[next_state].argmax()", "next_action")
"""the target uses `next_action`, as SARSA does. Use the updated table's best action."""

error_from_other_table = update("estimate = Q", "estimate = other")
"""the error is measured from the other table's estimate, not from the one that is changed."""

terminal_updates_both = update(MOVE, "if terminated: " + OTHER_MOVES.format("reward") + MOVE)
"""a terminal step updates both tables, so they share their errors. Toss the coin there too."""

both_tables_updated = update(MOVE, OTHER_MOVES.format(OTHER_TARGET) + MOVE)
"""every step updates both tables. A coin picks just one, so they learn from different steps."""

one_table_always = [update(COIN, "True"), update(COIN, "False")]
"""the same table is picked every time. Toss a new coin for each update."""

no_coin_on_terminal = update(COIN, f"terminated or {COIN}")
"""terminal steps always update the same table. Toss the coin there too."""

tables_take_turns = update(COIN, "self.turn = not getattr(self, 'turn', False)")
"""the tables take turns, so each could miss some pairs for ever. Toss a coin."""

tables_share_counts = update("counts = vars", "first = True\ncounts = vars")
"""the tables share one count, as when both call the inherited `step_size`. Each needs its own."""

double_count_off_by_one = [update("alpha(n)", "alpha(n - 1)"), update("alpha(n)", "alpha(n + 1)")]
"""n is off by one: it is 1 at a pair's first update in each table. Is `step_size` right?"""

tables_are_one_array = init("self.Q2 = self.Q") | update()
"""`Q2` is another name for `Q`, so a change to one is a change to both. Make a new array."""

values_from_one_table = [values("return self.Q[state]"), values("return self.Q2[state]")]
"""`values` uses one table only, so the agent acts on half of what it has learned."""

values_changes_table = values("q = self.Q[state]\nq += self.Q2[state]\nreturn q")
"""`values` changes a table. A row is a view of its array, so `+=` on it writes into the table."""
