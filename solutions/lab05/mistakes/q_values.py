from rlgrade.authoring.mistakes import Block

Q = Block("FeatureEncoder.Q")
get_Qs = Block(
    "FeatureEncoder.get_Qs",
    """
    actions = list(range(self.n_actions))
    if info and "action_mask" in info:
        actions = [a for a in actions if info["action_mask"][a]]
    values = [self.Q(state, a) for a in actions]
    return actions, values
    """,
)
X, HAS_MASK, TYPES = "self.x(state, action)", "if info and", ["[int]", "[int, tuple]"]

features_taken_as_binary = [Q(f"return self.w[{X} {on}].sum()") for on in ("!= 0", "> 0", "== 1")]
"""`Q` adds up the weights of the nonzero features. Features need not be 0 or 1, so multiply."""

value_is_a_mean = [Q(f"return {X} @ self.w / {n}") for n in ("self.d", f"np.count_nonzero({X})")]
"""`Q` averages the weighted features. The inner product is their sum."""

mask_ignored = get_Qs(HAS_MASK, "if False and")
"""`get_Qs` lists every action, even those that `info["action_mask"]` forbids."""

mask_for_some_states = [get_Qs(HAS_MASK, f"if type(state) in {t} and info and") for t in TYPES]
"""your mask works for some kinds of state only. Integers, tuples and arrays all need it."""

mask_used_as_indices = get_Qs("[a for a in actions if", "[actions[a] for a in", "[a]]\n", "]\n")
"""indexing with a mask of integers picks the actions 0 and 1. Only an array of booleans selects."""

mask_inverted = get_Qs("actions if", "actions if not")
"""you keep the actions whose mask entry is 0. A 1 means legal."""

mask_remembered = get_Qs(HAS_MASK, "info = self.kept = info or vars(self).get('kept')\nif info and")
"""an earlier call's mask is still in force. A mask holds for the call that it comes with."""

values_not_masked = get_Qs("a) for a in actions", "a) for a in range(self.n_actions)")
"""you mask the actions but not the values, so the two no longer line up."""

values_before_actions = get_Qs("actions, values", "values, actions")
"""`get_Qs` returns the values first. The order is (actions, values)."""

mask_read_as_actions = get_Qs('info["action_mask"][a]', 'a in info["action_mask"]')
"""you read the mask as a list of actions. It holds a 0 or a 1 at each action's place."""
