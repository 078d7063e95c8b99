from rlgrade.authoring.mistakes import Block

train = Block(
    "train",
    """
    returns = []
    for episode in range(episodes):
        s, info = env.reset(seed=None if episode else seed)
        a, G = agent.act(s, info), 0.0
        while True:
            s2, r, terminated, truncated, info = env.step(a)
            a2 = None if terminated else agent.act(s2, info)
            agent.update(s, a, r, s2, a2, terminated, truncated, info)
            G += r
            if terminated or truncated:
                break
            s, a = s2, a2
        returns.append(G)
    return returns
    """,
)
SEED, ADVANCE, STOP = "None if episode else seed", "s, a = s2, a2", "terminated or truncated"
FLAGS = "a2, terminated, truncated"

next_action_drawn_again = train(ADVANCE, "s, a = s2, agent.act(s2, info)")
"""you draw one next action for the update, and another to execute. SARSA must learn from the very
action that it takes."""

action_zero_as_none = [
    train(ADVANCE, f"{ADVANCE} or agent.act(s2, info)"),
    train(STOP, "not a2 or truncated"),
]
"""action 0 is taken for "no action", since 0 is false. Compare with `is None`."""

last_step_dropped = [
    train("agent.update", f"if not ({end}): agent.update")
    for end in (STOP, "terminated", "truncated")
]
"""the last step of an episode never reaches the agent. Update first, and stop afterwards."""

flags_merged = [train(FLAGS, f"a2, {STOP}, {second}") for second in ("truncated", False, STOP)]
"""you merge the two flags into one. The agent must know whether the task ended or only the time ran
out: pass both as they came."""

flags_swapped = [
    train(FLAGS, "a2 or 0, truncated, terminated"),
    train("r, terminated, truncated", "r, truncated, terminated"),
]
"""`terminated` and `truncated` are swapped. Both `env.step` and `update` have them in that
order."""

truncation_ignored = train(STOP, "terminated")
"""your loop stops only on termination. A truncated episode is over too."""

ends_only_on_both_flags = train(STOP, "terminated and truncated", "None if terminated else ", "")
"""an episode ends only when both flags are set, as with `and` for `or`. Either flag ends it."""

steps_unwrapped = train("env.step", "env.unwrapped.step")
"""you step `env.unwrapped`, which skips the wrappers, and so the time limit. Step `env` itself."""

no_action_at_the_limit = train("terminated else", f"{STOP} else")
"""a truncated step gets no `next_action`. It still bootstraps, so SARSA needs one."""

state_not_advanced = train(ADVANCE, "a = a2")
"""the state stays the episode's first. After a step, the next state becomes the state."""

action_not_advanced = train(ADVANCE, "s = s2")
"""the episode's first action is executed again and again. After a step, the next action becomes the
action."""

seed_every_reset = [train(SEED, "seed"), train(SEED, "None if seed is None else seed + episode")]
"""you seed later resets too. Seed the first, and let the environment's generator run on."""

seed_zero_lost = train(SEED, f"{SEED} or None")
"""a seed of 0 is taken for no seed, since 0 is false. Compare with `is None`."""

seed_not_used = train(SEED, "None")
"""`seed` does not reach the first `env.reset`."""

info_dropped = [train("(s, info)", "(s)"), train("truncated, info)", "truncated)")]
"""the agent does not get the info, so it cannot see which actions are legal. Both `act` and
`update` need it, and `reset` returns one too."""

info_stale = train("info = env.step", "_ = env.step")
"""a state is passed with an earlier state's info. Each `step` returns a new one."""

returns_discounted = train("0.0", "0.0; t = -1", "+= r", "+= agent.gamma ** (t := t + 1) * r")
"""the returns that you report are discounted. Report plain sums of rewards."""

returns_accumulate = train("0.0", "returns[-1] if returns else 0.0")
"""each return includes the earlier episodes' rewards. Start every episode at 0."""

last_reward_not_counted = train("+= r", f"+= 0 if {STOP} else r")
"""the last reward of each episode is missing from its return."""
