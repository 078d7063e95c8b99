from rlgrade.authoring.mistakes import Block

evaluate = Block(
    "evaluate",
    """
    total = 0.0
    for seed in seeds:
        state, _ = env.reset(seed=seed)
        for t in range(max_steps):
            state, reward, terminated, truncated, _ = env.step(policy(state))
            total += reward
            if terminated or truncated:
                break
    return total / len(seeds)
    """,
)
AFRESH = "for t in", "total = 0.0\nfor t in"

evaluate_ignores_seeds = [evaluate("seed=seed", ""), evaluate("in seeds", "in range(len(seeds))")]
"""the episodes are not reset with the given seeds, which give every policy the same luck."""

evaluate_sums = evaluate(" / len(seeds)", "")
"""you return the sum of the returns. Return their mean."""

evaluate_last_episode_only = [evaluate(*AFRESH), evaluate(*AFRESH, " / len(seeds)", "")]
"""only the last episode's return survives. Keep them all, and return their mean."""

evaluate_keeps_last_reward = evaluate("+= reward", "+= reward if terminated | truncated else 0")
"""only an episode's last reward is counted. Add them all up."""

evaluate_loses_last_reward = evaluate("+= reward", "+= 0 if terminated | truncated else reward")
"""the loop ends before the episode's last reward is added."""

evaluate_state_never_advanced = evaluate("state, reward", "_, reward")
"""the policy is asked about the start state at every step. Give it the current one."""

evaluate_past_time_limit = evaluate(" or truncated", "")
"""your loop goes on after `truncated`. Either flag ends the episode."""

max_steps_ignored = [evaluate("max_steps", "10**9"), evaluate("max_steps", "1000")]
"""`max_steps` does not stop the episode. A greedy policy can walk in a circle for ever."""

max_steps_off_by_one = [evaluate("max_steps", f"max_steps + {extra}") for extra in (1, -1)]
"""your step limit is off by one. An episode that does not end gets exactly `max_steps` steps."""
