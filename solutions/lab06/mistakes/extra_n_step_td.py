from rlgrade.authoring.mistakes import Block

learn = Block(
    "n_step_td",
    """
    old, V, T = V, V.copy(), len(states)
    for t in range(T):
        G = sum(gamma**k * reward for k, reward in enumerate(rewards[t : t + n]))
        if t + n < T:
            G += gamma**n * V[states[t + n]]
        V[states[t]] += alpha * (G - V[states[t]])
    return V
    """,
)

value_discounted_once = learn("gamma**n", "gamma")
"""the value at the end of the return is discounted only once. It lies n steps ahead."""

rewards_not_discounted = learn("gamma**k * reward", "reward")
"""the n rewards are added up as they are. Each is discounted once more than the one before."""

first_reward_discounted = learn("gamma**k", "gamma ** (k + 1)")
"""every reward is discounted once too often. The first one counts in full."""

one_reward_too_many = learn("t : t + n]", "t : t + n + 1]")
"""the return has n + 1 rewards. It takes n: from `rewards[t]` to `rewards[t + n - 1]`."""

value_one_step_early = learn("states[t + n]", "states[t + n - 1]")
"""the return ends with the value of a state one step too early. Use `states[t + n]`."""

last_state_taken_as_terminal = learn("t + n < T", "t + n < T - 1")
"""you take the last of `states` to be terminal. The terminal state is not in the list."""

last_steps_left_out = learn("range(T)", "range(T - n + 1)")
"""the last n - 1 steps are never updated. They learn too, from the rewards that remain."""

old_values = learn("* V[states[t + n]]", "* old[states[t + n]]")
"""your targets use the values from before the episode. Each update must see the ones before it."""

changes_its_argument = learn("V.copy()", "V")
"""you change the array that you were given. Work on `V.copy()`, and return that."""
