"""Mistakes in the two exact evaluations."""

from rlgrade.authoring.mistakes import Mistake

from .listing import FLAG, adder

MISTAKES: list[Mistake] = []

GREEDY = "greedy = np.argmax(Q, axis=1).tolist()"
STEPS = "for _step in range(max_steps):"
EARN = "earned += reward"
STOP = "if terminated:\n                break"

add = adder(MISTAKES, "greedy_return")
add(
    "return_discounted",
    "you discount the rewards. This return is their plain sum.",
    {EARN: "earned += 0.99**_step * reward"},
)
add(
    "returns_not_averaged",
    "you return the sum over the starts, not the mean.",
    {"earned / len(starts)": "earned"},
)
add(
    "last_reward_dropped",
    "you stop before adding the reward of the step that ends the episode.",
    {EARN: "earned += 0 if terminated else reward"},
)
add(
    "walks_past_the_end",
    f"your episode goes on after a step that is terminated. {FLAG}",
    {STOP: "pass"},
)
add(
    "last_maximiser",
    "among tied actions you take the last. Take the first, as `np.argmax` does.",
    {GREEDY: "greedy = (Q.shape[1] - 1 - np.argmax(Q[:, ::-1], axis=1)).tolist()"},
)
add(
    "step_limit_off_by_one",
    "an episode that is cut short gets one step too many or too few. It has `max_steps` steps.",
    {STEPS: "for _step in range(max_steps + 1):"},
    {STEPS: "for _step in range(max_steps - 1):"},
)
add(
    "step_limit_fixed",
    "you cut episodes after 200 steps, whatever `max_steps` is.",
    {STEPS: "for _step in range(200):"},
)

PAY = "rewards[state] += chance * reward"
MOVES = "moves[state, arrival] += chance"
SOLVE = "return np.linalg.solve(np.eye(n) - gamma * moves, rewards)"
ITERATE = """V = np.zeros(n)
    for _ in range({sweeps}):
        V, old = rewards + gamma * moves @ V, V
        if abs(V - old).max() < {change}:
            break
    return V"""

add = adder(MISTAKES, "policy_value")
add(
    "evaluation_ignores_terminated",
    f"you add the next state's value even for an outcome that is terminated. {FLAG}",
    {"if not terminated:\n                moves": "if True:\n                moves"},
)
add(
    "evaluation_flag_inverted",
    "you add the next state's value only for outcomes that are terminated. It is the other way "
    f"round. {FLAG}",
    {"if not terminated:\n                moves": "if terminated:\n                moves"},
)
add(
    "evaluation_outcomes_overwrite",
    "outcomes overwrite each other where they should add up. A next state may be listed twice.",
    {MOVES: MOVES.replace("+=", "=")},
    {PAY: PAY.replace("+=", "=")},
    {MOVES: MOVES.replace("+=", "="), PAY: PAY.replace("+=", "=")},
)
add(
    "evaluation_reward_not_weighted",
    "an outcome's reward counts in full. It should be weighted by the outcome's probability.",
    {PAY: "rewards[state] += reward"},
)
add(
    "evaluation_transposed",
    "your matrix of moves is transposed. A row is the state that a move leaves.",
    {MOVES: "moves[arrival, state] += chance"},
)
add(
    "evaluation_stops_early",
    "your iteration stops too soon. If a sweep still moves a value by d, the error can be as large "
    "as d * gamma / (1 - gamma). Solve the linear equations, or go on for longer.",
    {SOLVE: ITERATE.format(sweeps=10**6, change=1e-6)},
    {SOLVE: ITERATE.format(sweeps=1000, change=0)},
)
