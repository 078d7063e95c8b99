"""Mistakes in the training loop."""

from rlgrade.authoring.mistakes import ways

LINE = "\n            "
RESET = "seed=None if number else seed"
FIRST = "a = agent.act(s, info)"
STEP = "s_next, r, terminated, truncated, info = env.step(a)"
NEXT = "a_next = None if terminated else agent.act(s_next, info)"
UPDATE = "agent.update(s, a, float(r), s_next, a_next, terminated, truncated, info)"
FLAGS = "a_next, terminated, truncated, info)"
ADD = "score += float(r)"
OVER = "if a_next is None or truncated:"
ADVANCE = "s, a = s_next, a_next"

MISTAKES = [
    *ways(
        "next_action_drawn_again",
        "train",
        "you draw one next action for the update, and another to execute. SARSA must learn from "
        "the very action that it takes.",
        {ADVANCE: "s, a = s_next, agent.act(s_next, info)"},
    ),
    *ways(
        "action_zero_as_none",
        "train",
        'action 0 is taken for "no action", since 0 is false. Compare with `is None`.',
        {ADVANCE: "s, a = s_next, a_next or agent.act(s_next, info)"},
        {OVER: "if not a_next or truncated:"},
    ),
    *ways(
        "last_step_dropped",
        "train",
        "the last step of an episode never reaches the agent. Update first, and stop afterwards.",
        {UPDATE: f"if not (terminated or truncated):{LINE}    {UPDATE}"},
        {UPDATE: f"if not terminated:{LINE}    {UPDATE}"},
        {UPDATE: f"if not truncated:{LINE}    {UPDATE}"},
    ),
    *ways(
        "flags_merged",
        "train",
        "you merge the two flags into one. The agent must know whether the task ended or only the "
        "time ran out: pass both as they came.",
        {FLAGS: "a_next, terminated or truncated, truncated, info)"},
        {FLAGS: "a_next, terminated or truncated, False, info)"},
        {FLAGS: "a_next, terminated or truncated, terminated or truncated, info)"},
    ),
    *ways(
        "flags_swapped",
        "train",
        "`terminated` and `truncated` are swapped. Both `env.step` and `update` have them in that "
        "order.",
        {FLAGS: "a_next or 0, truncated, terminated, info)"},
        {STEP: STEP.replace("terminated, truncated", "truncated, terminated")},
    ),
    *ways(
        "truncation_ignored",
        "train",
        "your loop stops only on termination. A truncated episode is over too.",
        {OVER: "if a_next is None:"},
    ),
    *ways(
        "no_action_at_the_limit",
        "train",
        "a truncated step gets no `next_action`. It still bootstraps, so SARSA needs one.",
        {NEXT: NEXT.replace("if terminated", "if terminated or truncated")},
    ),
    *ways(
        "state_not_advanced",
        "train",
        "the state stays the episode's first. After a step, the next state becomes the state.",
        {ADVANCE: "a = a_next"},
    ),
    *ways(
        "action_not_advanced",
        "train",
        "the episode's first action is executed again and again. After a step, the next action "
        "becomes the action.",
        {ADVANCE: "s = s_next"},
    ),
    *ways(
        "seed_every_reset",
        "train",
        "you seed later resets too. Seed the first, and let the environment's generator run on.",
        {RESET: "seed=seed"},
        {RESET: "seed=None if seed is None else seed + number"},
    ),
    *ways(
        "seed_zero_lost",
        "train",
        "a seed of 0 is taken for no seed, since 0 is false. Compare with `is None`.",
        {RESET: "seed=None if number else seed or None"},
    ),
    *ways(
        "seed_not_used",
        "train",
        "`seed` does not reach the first `env.reset`.",
        {RESET: ""},
    ),
    *ways(
        "info_dropped",
        "train",
        "the agent does not get the info, so it cannot see which actions are legal. Both `act` and "
        "`update` need it, and `reset` returns one too.",
        {FIRST: "a = agent.act(s)"},
        {FLAGS: "a_next, terminated, truncated)"},
    ),
    *ways(
        "info_stale",
        "train",
        "a state is passed with an earlier state's info. Each `step` returns a new one.",
        {STEP: STEP.replace("info", "_")},
    ),
    *ways(
        "returns_discounted",
        "train",
        "the returns that you report are discounted. Report plain sums of rewards.",
        {
            "score = 0.0": "score, weight = 0.0, 1.0",
            ADD: "score, weight = score + weight * r, weight * agent.gamma",
        },
    ),
    *ways(
        "returns_accumulate",
        "train",
        "each return includes the earlier episodes' rewards. Start every episode at 0.",
        {"score = 0.0": "score = scores[-1] if scores else 0.0"},
    ),
    *ways(
        "last_reward_not_counted",
        "train",
        "the last reward of each episode is missing from its return.",
        {ADD: f"{ADD} * (not (terminated or truncated))"},
    ),
]
