from rlgrade.authoring.mistakes import Block

values = Block(
    "possible_values", "return [q + alpha * (reward + gamma * v - q) for v in next_values]"
)

only_the_greedy_action = values("next_values", "[max(next_values)]")
"""you count only the best next action. SARSA learns from any action that exploring may pick."""

zero_left_out = values("next_values", "next_values if v")
"""you leave out next actions that are worth 0. They can be picked too, even if nothing changes."""

old_value_lost = [values(" - q", ""), values(" - q", "", "q + ", "")]
"""the old value has the wrong weight. `q` moves a share alpha of the way to the target."""
