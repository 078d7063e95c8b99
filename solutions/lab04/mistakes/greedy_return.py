from rlgrade.authoring.mistakes import Block

walk = Block(
    "greedy_return",
    """
    total = 0.0
    for state in starts:
        seen = []
        for t in range(max_steps):
            seen.append(state)
            _, state, reward, terminated = P[state][Q[state].argmax()][0]
            total += reward
            if terminated: break
    return total / len(starts)
    """,
)

return_discounted = walk("+= reward", "+= 0.99**t * reward")
"""you discount the rewards. This return is their plain sum."""

returns_not_averaged = walk(" / len(starts)", "")
"""you return the sum over the starts, not the mean."""

last_reward_dropped = walk("+= reward", "+= 0 if terminated else reward")
"""you stop before adding the reward of the step that ends the episode."""

walks_past_the_end = walk("break", "pass")
"""your episode goes on after a step that is terminated."""

last_maximiser = walk("Q[state].argmax()", "len(Q[0]) - 1 - Q[state][::-1].argmax()")
"""among tied actions you take the last. Take the first, as `np.argmax` does."""

step_limit_off_by_one = [walk("max_steps", f"max_steps + {n}") for n in (1, -1)]
"""an episode that is cut short gets one step too many or too few. It has `max_steps` steps."""

step_limit_fixed = walk("max_steps", "200")
"""you cut episodes after 200 steps, whatever `max_steps` is."""

stops_at_a_loop = walk("if terminated", "if terminated or state in seen")
"""you end an episode when a state comes again. A loop collects rewards until `max_steps`."""
