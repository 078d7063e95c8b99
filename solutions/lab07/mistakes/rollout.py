from rlgrade.authoring.mistakes import Block

rollout = Block(
    "rollout",
    """
    states, actions, rewards = [], [], []
    state, _ = env.reset(seed=seed)
    while True:
        action = sample_action(theta, state, rng)
        next_state, reward, terminated, truncated, _ = env.step(action)
        states.append(state)
        actions.append(action)
        rewards.append(reward)
        if terminated or truncated:
            return np.array(states), np.array(actions), np.array(rewards)
        state = next_state
    """,
)
DRAW, CLIP = "sample_action(theta, state, rng)", ".clip(-MAX_MOVE, MAX_MOVE)"

state_never_advanced = rollout("state = next_state", "")
"""every action is drawn for the first state. Move on to the new state after each step."""

next_state_recorded = rollout("append(state)", "append(next_state)")
"""you record the state that each action led to. Its score needs the state in which it was drawn."""

last_step_dropped = rollout("return", "del states[-1], actions[-1], rewards[-1]\nreturn")
"""the step that ends the episode is not recorded. It earned a reward like any other."""

final_state_recorded = rollout("(states)", "([*states, next_state])")
"""you record the final state too. No action was drawn there, so leave it out."""

truncation_ignored = rollout(" or truncated", "")
"""you play on after `truncated`. These worlds end in no other way."""

termination_ignored = rollout("terminated or ", "")
"""you play on after `terminated`. Either flag ends an episode."""

ends_only_on_both_flags = rollout(" or ", " and ")
"""your episode ends only when both flags are set, as with `and` for `or`. Either flag ends it."""

horizon_hard_coded = rollout(" or ", " or len(rewards) == HORIZON or ")
"""you stop after 40 steps by your own count. The environment says when an episode is over."""

clipped_action_recorded = rollout("append(action)", f"append(action{CLIP})")
"""you record the clipped action. The score must be taken at the action that was drawn."""

rollout_clips = rollout(DRAW, DRAW + CLIP)
"""you clip the action before the step. Pass it on and record it as drawn: the world clips."""

action_drawn_twice = rollout("append(action)", f"append({DRAW})")
"""you draw one action to take and another to record. The reward says nothing about the second."""

mean_action_taken = rollout(DRAW, "state @ theta[:2] + theta[2]")
"""you act on the policy's mean. Without noise every score is 0, and nothing is learned."""

generator_not_passed = rollout("rng", "None")
"""`sample_action` does not get the generator that `rollout` was given."""

noise_repeats_each_episode = rollout("while", "rng = np.random.default_rng(seed or 0)\nwhile")
"""a fixed seed gives every episode the same noise. Draw from the `rng` that you are given."""

rollout_seed_ignored = rollout("seed=seed", "")
"""the seed does not reach the environment's `reset`."""

rollout_seed_zero = rollout("=seed", "=seed or None")
"""a seed of 0 is taken for no seed. Just pass the seed on."""
