"""Mistakes in the two exact evaluations."""

from rlgrade.authoring.mistakes import ways

from .dyna import FLAG

GREEDY = "greedy = np.argmax(Q, axis=1).tolist()"
STEPS = "for _step in range(max_steps):"
EARN = "earned += reward"
STOP = "if terminated:\n                break"

PAY = "rewards[state] += chance * reward"
MOVES = "moves[state, arrival] += chance"
SOLVE = "return np.linalg.solve(np.eye(n) - gamma * moves, rewards)"
ITERATE = """V = np.zeros(n)
    for _ in range({sweeps}):
        V, old = rewards + gamma * moves @ V, V
        if abs(V - old).max() < {change}:
            break
    return V"""

MISTAKES = [
    *ways(
        "return_discounted",
        "greedy_return",
        "you discount the rewards. This return is their plain sum.",
        {EARN: "earned += 0.99**_step * reward"},
    ),
    *ways(
        "returns_not_averaged",
        "greedy_return",
        "you return the sum over the starts, not the mean.",
        {"earned / len(starts)": "earned"},
    ),
    *ways(
        "last_reward_dropped",
        "greedy_return",
        "you stop before adding the reward of the step that ends the episode.",
        {EARN: "earned += 0 if terminated else reward"},
    ),
    *ways(
        "walks_past_the_end",
        "greedy_return",
        f"your episode goes on after a step that is terminated. {FLAG}",
        {STOP: "pass"},
    ),
    *ways(
        "last_maximiser",
        "greedy_return",
        "among tied actions you take the last. Take the first, as `np.argmax` does.",
        {GREEDY: "greedy = (Q.shape[1] - 1 - np.argmax(Q[:, ::-1], axis=1)).tolist()"},
    ),
    *ways(
        "step_limit_off_by_one",
        "greedy_return",
        "an episode that is cut short gets one step too many or too few. It has `max_steps` steps.",
        {STEPS: "for _step in range(max_steps + 1):"},
        {STEPS: "for _step in range(max_steps - 1):"},
    ),
    *ways(
        "step_limit_fixed",
        "greedy_return",
        "you cut episodes after 200 steps, whatever `max_steps` is.",
        {STEPS: "for _step in range(200):"},
    ),
    *ways(
        "stops_at_a_loop",
        "greedy_return",
        "you end an episode when it comes back to a state. A loop goes on collecting rewards until "
        "`max_steps`.",
        {
            STEPS: f"seen = set()\n        {STEPS}\n            if state in seen:\n"
            "                break\n            seen.add(state)"
        },
    ),
    *ways(
        "evaluation_ignores_terminated",
        "policy_value",
        f"you add the next state's value even for an outcome that is terminated. {FLAG}",
        {"if not terminated:\n                moves": "if True:\n                moves"},
    ),
    *ways(
        "evaluation_flag_inverted",
        "policy_value",
        "you add the next state's value only for outcomes that are terminated. It is the other way "
        f"round. {FLAG}",
        {"if not terminated:\n                moves": "if terminated:\n                moves"},
    ),
    *ways(
        "evaluation_no_next_value",
        "policy_value",
        "each state gets only its expected reward. Add the discounted value of the next state.",
        {MOVES: "pass"},
    ),
    *ways(
        "evaluation_outcomes_overwrite",
        "policy_value",
        "outcomes overwrite each other where they should add up. A next state may be listed twice.",
        {MOVES: MOVES.replace("+=", "=")},
        {PAY: PAY.replace("+=", "=")},
        {MOVES: MOVES.replace("+=", "="), PAY: PAY.replace("+=", "=")},
    ),
    *ways(
        "evaluation_reward_not_weighted",
        "policy_value",
        "an outcome's reward counts in full. It should be weighted by the outcome's probability.",
        {PAY: "rewards[state] += reward"},
    ),
    *ways(
        "evaluation_transposed",
        "policy_value",
        "your matrix of moves is transposed. A row is the state that a move leaves.",
        {MOVES: "moves[arrival, state] += chance"},
    ),
    *ways(
        "evaluation_inexact",
        "policy_value",
        "your values are close, but not exact. Either they are rounded, as float32 does, or an "
        "iteration stops too soon: if a sweep still moves a value by d, the error can be as large "
        "as d * gamma / (1 - gamma). Solve the linear equations, or go on for longer.",
        {SOLVE: ITERATE.format(sweeps=10**6, change=1e-9)},
        {SOLVE: ITERATE.format(sweeps=10**6, change=1e-6)},
        {SOLVE: ITERATE.format(sweeps=1000, change=0)},
    ),
]
