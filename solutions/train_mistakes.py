"""What can go wrong in a training loop in SARSA's shape. Labs 3 and 5 share these."""

from rlgrade.authoring.mistakes import Block

train = Block(
    "train",
    """
    returns = []
    for episode in range(episodes):
        state, _ = env.reset(seed=seed if episode == 0 else None)
        action, total = agent.act(state), 0.0
        while True:
            next_state, reward, terminated, truncated, _ = env.step(action)
            next_action = None if terminated else agent.act(next_state)
            agent.update(state, action, reward, next_state, next_action, terminated, truncated)
            total += reward
            if terminated or truncated:
                break
            state, action = next_state, next_action
        returns.append(total)
    return returns
    """,
)
SEED, ADVANCE = "seed if episode == 0 else None", "state, action = next_state, next_action"
FLAGS, PAIR, STOP = "terminated, truncated)", "next_state, next_action,", "terminated or truncated"
ASK_AGAIN = "state, action = next_state, agent.act(next_state)"

next_action_drawn_twice = train(ADVANCE, ASK_AGAIN)
"""you draw one next action for `update`, and then another to execute. SARSA must learn about the
action that it really takes: keep the first for the next step."""

next_action_not_chosen = [
    train("agent.act(next_state)", passed, ADVANCE, ASK_AGAIN) for passed in ("None", "action")
]
"""the `next_action` that `update` gets was not chosen for the next state. Ask the agent before the
update, since SARSA's target needs the answer."""

no_next_action_when_truncated = train("terminated else", "terminated or truncated else")
"""a truncated step gets no real `next_action`. It still bootstraps, so SARSA needs one, even though
it is never executed."""

last_transition_dropped = train("agent.update(", "if not (terminated | truncated): agent.update(")
"""`update` never gets an episode's last step, which is often the only one with a reward."""

flags_merged = [
    train(FLAGS, "terminated | truncated, truncated)"),
    train(FLAGS, "terminated | truncated, terminated | truncated)"),
]
"""`update` is told that a truncated episode has terminated. Either flag ends the loop, but the
agent needs them apart. See "Terminated and truncated" in the handout."""

flags_swapped = [
    train(FLAGS, "truncated, terminated)"),
    train("terminated, truncated, _", "truncated, terminated, _"),
]
"""you swap the two flags. `env.step` returns `terminated` first, and `update` takes it first."""

truncation_not_passed = train(FLAGS, "terminated, False)")
"""`update` is never told of truncation, so the agent cannot see that the episode is over."""

plays_past_time_limit = train(STOP, "terminated")
"""your loop goes on after `truncated`. Either flag ends the episode."""

ends_only_on_both_flags = train(STOP, "terminated and truncated", "None if terminated else ", "")
"""an episode ends only when both flags are set, as with `and` for `or`. Either flag ends it."""

seeded_every_reset = train(SEED, "seed")
"""every reset gets the seed, so every episode meets the same luck. Seed the first reset only."""

seeded_every_episode = train(SEED, "None if seed is None else seed + episode")
"""later resets are seeded too. Seed the first only, and the environment's generator carries on from
there. With seed + episode, runs with nearby seeds share their episodes."""

seed_unused = train(SEED, "None")
"""the seed never reaches the environment, so a run cannot be repeated."""

seed_zero_lost = train("episode == 0", "seed and episode == 0")
"""a seed of 0 is taken for no seed, as `if seed:` does. Compare with None."""

action_zero_as_none = [
    train(ADVANCE, f"{ADVANCE} or agent.act(next_state)"),
    train(STOP, "not next_action or truncated"),
    train(PAIR, "next_state, next_action or None,"),
]
"""your loop takes action 0 for no action, as `if not action` and `action or ...` do. Action 0 is an
action like any other: compare with None."""

state_never_advanced = train(ADVANCE, "action = next_action")
"""`state` stays at the episode's start. After each step, the next state becomes the current one."""

action_never_advanced = train(ADVANCE, "state = next_state")
"""the episode's first action is executed again and again. After each step, take `next_action`."""

state_advanced_early = train("update(state", "update(next_state")
"""`state` is overwritten before the update, so the next state gets the credit for the step."""

next_pair_swapped = train(PAIR, "next_action or 0, next_state,")
"""`update` gets the next action in place of the next state. Check the order of its arguments."""

acts_on_old_state = train("act(next_state)", "act(state)")
"""the next action is chosen for the state that the agent just left. Choose it for `next_state`."""

returns_discounted = [
    train("0.0", "0.0; t = -1", "+= reward", "+= agent.gamma ** (t := t + 1) * reward"),
    train("+= reward", "= agent.gamma * total + reward"),
]
"""the returns that you report are discounted. They should be plain sums of the rewards."""

total_never_reset = train("0.0", "returns[-1] if returns else 0.0")
"""the total runs on from one episode to the next. Start it at 0 for each."""

last_reward_not_totalled = train("+= reward", "+= 0 if terminated | truncated else reward")
"""each episode's last reward is missing from its return."""

only_last_reward = train("+= reward", "= reward")
"""each return holds only the episode's last reward. Add them all up."""

steps_unwrapped = train("env.step", "env.unwrapped.step")
"""you step `env.unwrapped`, which skips the wrappers, and so the time limit. Step `env` itself."""
