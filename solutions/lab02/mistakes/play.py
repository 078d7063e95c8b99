from rlgrade.authoring.mistakes import Block

loop = Block(
    "play",
    """
    actions, rewards = [], []
    for _ in range(steps):
        action = agent.act()
        reward = pull(action)
        agent.update(action, reward)
        actions.append(action)
        rewards.append(reward)
    return actions, rewards
    """,
)
UPDATE = "agent.update(action, reward)"

never_updates = loop(UPDATE, "")
"""you never call `agent.update`, so the agent learns nothing."""

updates_once = loop(UPDATE, "", "return", f"{UPDATE}\nreturn")
"""`agent.update` is called only once, after the loop. It belongs in every step."""

update_arguments_swapped = loop(UPDATE, "agent.update(reward, action)")
"""`update` gets the reward first. It takes the action, and then the reward."""

pulls_twice = loop("append(reward)", "append(pull(action))")
"""you pull twice in a step, and each pull pays something else. Pull once, and keep that."""

acts_twice = [loop("pull(action)", "pull(agent.act())"), loop("d(action)", "d(agent.act())")]
"""you call `act` twice in a step, and it may choose another arm each time. Call it once."""

one_step_short = loop("range(steps)", "range(1, steps)")
"""your loop takes one step too few."""

one_step_more = loop("range(steps)", "range(steps + 1)")
"""your loop takes one step too many."""

returns_in_the_loop = loop("range(steps)", "range(1)")
"""you stop after the first step. Is `return` inside the loop?"""

results_swapped = loop("return actions, rewards", "return rewards, actions")
"""you return the rewards first. The actions come first."""

rewards_cut_to_integers = loop("append(reward)", "append(int(reward))")
"""the rewards lose their fractions. Are they kept in an array of integers?"""

rewards_added_up = loop("return actions, rewards", "return actions, np.cumsum(rewards)")
"""you return running totals. Return each step's own reward."""
