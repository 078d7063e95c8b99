"""Mistakes in `train` and `evaluate`."""

from rlgrade.authoring.mistakes import ways

RESET = "seed=seed if episode == 0 else None"
UNPACK = "terminated, truncated, _ = env.step(action)"
NEXT = "next_action = None if terminated else agent.act(next_state)"
UPDATE = "agent.update(state, action, reward, next_state, next_action, terminated, truncated)"
STOP = "total += reward\n            if terminated or truncated:"
ADVANCE = "state, action = next_state, next_action"
TOTAL = "total += reward"

PLAY = "state, reward, terminated, truncated, _ = env.step(policy(state))"
EARN = "earned += float(reward)"
OVER = "if terminated or truncated:\n                break\n    return"
MEAN = "return earned / len(seeds)"
STEPS = "for _step in range(max_steps):"


def flags(passed: str) -> dict[str, str]:
    return {UPDATE: UPDATE.replace("terminated, truncated", passed)}


MISTAKES = [
    *ways(
        "next_action_drawn_twice",
        "train",
        "you draw one next action for `update`, and then another to execute. SARSA must learn "
        "about the action that it really takes: keep the first for the next step.",
        {ADVANCE: "state, action = next_state, agent.act(next_state)"},
    ),
    *ways(
        "next_action_not_chosen",
        "train",
        "the `next_action` that `update` gets was not chosen for the next state. Ask the agent "
        "before the update, since SARSA's target needs the answer.",
        *(
            {
                UPDATE: UPDATE.replace("next_action", passed),
                NEXT: "next_action = None if terminated else -1",
                ADVANCE: "state, action = next_state, agent.act(next_state)",
            }
            for passed in ("None", "action")
        ),
    ),
    *ways(
        "no_next_action_when_truncated",
        "train",
        "a truncated step gets no real `next_action`. It still bootstraps, so SARSA needs one, "
        "even though it is never executed.",
        {NEXT: NEXT.replace("if terminated", "if terminated or truncated")},
    ),
    *ways(
        "last_transition_dropped",
        "train",
        "your loop leaves the episode before `update` hears of its last step. That step is often "
        "the only one with a reward, and Monte Carlo learns nothing without it.",
        *(
            {UPDATE: f"if not ({flag}):\n                {UPDATE}"}
            for flag in ("terminated or truncated", "terminated", "truncated")
        ),
    ),
    *ways(
        "flags_merged",
        "train",
        "`update` is told that a truncated episode has terminated. Either flag ends the loop, but "
        'the agent needs them apart. See "Terminated and truncated" in the handout.',
        flags("terminated or truncated, truncated"),
        flags("terminated or truncated, terminated or truncated"),
    ),
    *ways(
        "flags_swapped",
        "train",
        "`terminated` and `truncated` have changed places. `env.step` returns `terminated` first, "
        "and `update` takes it first.",
        flags("truncated, terminated"),
        {UNPACK: UNPACK.replace("terminated, truncated", "truncated, terminated")},
    ),
    *ways(
        "truncation_not_passed",
        "train",
        "`update` is never told of truncation, so Monte Carlo cannot see that the episode is over.",
        flags("terminated, False"),
    ),
    *ways(
        "plays_past_time_limit",
        "train",
        "your loop goes on after `truncated`. Either flag ends the episode.",
        {STOP: STOP.replace(" or truncated", "")},
    ),
    *ways(
        "seeded_every_reset",
        "train",
        "every reset gets the seed, so every episode meets the same luck: in blackjack, the same "
        "cards. Seed the first reset only.",
        {RESET: "seed=seed"},
    ),
    *ways(
        "seeded_every_episode",
        "train",
        "later resets are seeded too. Seed the first only, and the environment's generator "
        "carries on from there. With seed + episode, runs with nearby seeds share their episodes.",
        {RESET: "seed=None if seed is None else seed + episode"},
    ),
    *ways(
        "seed_unused",
        "train",
        "the seed never reaches the environment, so a run cannot be repeated.",
        {RESET: ""},
    ),
    *ways(
        "seed_zero_lost",
        "train",
        "a seed of 0 is taken for no seed, as `if seed:` does. Compare with None.",
        {RESET: "seed=seed if seed and episode == 0 else None"},
    ),
    *ways(
        "action_zero_as_none",
        "train",
        "your loop takes action 0 for no action, as `if not action` and `action or ...` do. "
        "Action 0 is an action like any other: compare with None.",
        {ADVANCE: "state, action = next_state, next_action or agent.act(next_state)"},
        {STOP: STOP.replace("terminated", "not next_action")},
        {UPDATE: UPDATE.replace("next_action", "next_action or None")},
    ),
    *ways(
        "state_never_advanced",
        "train",
        "`state` stays at the episode's start. After each step, the next state becomes the "
        "current one.",
        {ADVANCE: "action = next_action"},
    ),
    *ways(
        "action_never_advanced",
        "train",
        "the episode's first action is executed again and again. After each step, the next action "
        "becomes the current one.",
        {ADVANCE: "state = next_state"},
    ),
    *ways(
        "state_advanced_early",
        "train",
        "`state` is overwritten before the update, so the next state gets the credit for the step.",
        {UPDATE: UPDATE.replace("(state", "(next_state")},
    ),
    *ways(
        "next_pair_swapped",
        "train",
        "`update` gets the next action where the next state belongs. Compare the order of your "
        "arguments with its signature.",
        {UPDATE: UPDATE.replace("next_state, next_action", "next_action or 0, next_state")},
    ),
    *ways(
        "acts_on_old_state",
        "train",
        "the next action is chosen for the state that the agent has just left. Choose it for "
        "`next_state`.",
        {NEXT: NEXT.replace("next_state", "state")},
    ),
    *ways(
        "returns_discounted",
        "train",
        "the returns that you report are discounted. They should be plain sums, so that agents "
        "with different gammas can be compared.",
        {
            "total = 0.0": "total, weight = 0.0, 1.0",
            TOTAL: "total, weight = total + weight * reward, weight * agent.gamma",
        },
        {TOTAL: "total = agent.gamma * total + reward"},
    ),
    *ways(
        "total_never_reset",
        "train",
        "the total runs on from one episode to the next. Start it at 0 for each.",
        {"total = 0.0": "total = returns[-1] if returns else 0.0"},
    ),
    *ways(
        "last_reward_not_totalled",
        "train",
        "each episode's last reward is missing from its return.",
        {TOTAL: "total += 0 if terminated or truncated else reward"},
    ),
    *ways(
        "only_last_reward",
        "train",
        "each return holds only the episode's last reward. Add them all up.",
        {TOTAL: "total = reward"},
    ),
    *ways(
        "evaluate_ignores_seeds",
        "evaluate",
        "the episodes are not reset with the given seeds. With them, every policy is compared on "
        "the same luck.",
        {"env.reset(seed=seed)\n        for": "env.reset()\n        for"},
        {"for seed in seeds:": "for seed in range(len(seeds)):"},
    ),
    *ways(
        "evaluate_sums",
        "evaluate",
        "you return the sum of the returns. Return their mean.",
        {MEAN: "return earned"},
    ),
    *ways(
        "evaluate_last_episode_only",
        "evaluate",
        "only the last episode's return survives. Keep them all, and return their mean.",
        {STEPS: f"earned = 0.0\n        {STEPS}"},
        {STEPS: f"earned = 0.0\n        {STEPS}", MEAN: "return earned"},
    ),
    *ways(
        "evaluate_loses_last_reward",
        "evaluate",
        "the loop ends before the episode's last reward is added.",
        {EARN: "earned += 0 if terminated or truncated else reward"},
    ),
    *ways(
        "evaluate_state_never_advanced",
        "evaluate",
        "the policy is asked about the start state at every step. Give it the current one.",
        {PLAY: PLAY.replace("state, reward", "_, reward")},
    ),
    *ways(
        "evaluate_past_time_limit",
        "evaluate",
        "your loop goes on after `truncated`. Either flag ends the episode.",
        {OVER: OVER.replace(" or truncated", "")},
    ),
    *ways(
        "max_steps_ignored",
        "evaluate",
        "`max_steps` does not stop the episode. A greedy policy can walk in a circle for ever, and "
        "the cliff has no time limit of its own.",
        {STEPS: "while True:"},
        {STEPS: "for _step in range(1000):"},
    ),
    *ways(
        "max_steps_off_by_one",
        "evaluate",
        "your step limit is off by one. An episode that does not end should get exactly "
        "`max_steps` steps.",
        {STEPS: "for _step in range(max_steps + 1):"},
        {STEPS: "for _step in range(max_steps - 1):"},
    ),
]
