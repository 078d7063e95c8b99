from rlgrade.authoring.mistakes import Block

greedy = Block("greedy_policy", "return np.eye(Q.shape[1])[Q.argmax(axis=1)]")
BEST = "(Q == Q.max(axis=1, keepdims=True))"

returns_actions = greedy("return Q.argmax(axis=1)")
"""your result is not a table with a row for each state and a column for each action. If it lists
the best actions, turn each into a row of chances."""

ties_each_get_one = greedy(f"return 1.0 * {BEST}")
"""every action that ties for the best gets the chance 1. Choose one, or share the 1 among them."""

takes_the_worst = greedy("argmax", "argmin")
"""you choose the action with the lowest value."""

best_starts_at_zero = greedy("Q.argmax", "Q.clip(0).argmax")
"""your search for the best value starts at 0, so it fails where all values are negative."""

best_of_whole_table = greedy("return 1.0 * (Q == Q.max())")
"""you look for the best value in the whole table. Each state has its own best action."""

whole_columns_set = greedy("pi = np.zeros(Q.shape)\npi[:, Q.argmax(axis=1)] = 1\nreturn pi")
"""each state's best action is set in every row. An index of `:` takes all of the states at once."""

whole_number_chances = greedy(f"return ({BEST} / {BEST}.sum(axis=1, keepdims=True)).astype(int)")
"""your policy holds integers, so a shared chance such as 0.5 becomes 0."""
