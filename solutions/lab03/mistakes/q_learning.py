from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

next_value = Block("QLearning.next_value", f"return {td_mistakes.BEST}")
SHARED = {next_value: td_mistakes}

q_learning_max_of_table = [
    next_value("[next_state]", part) for part in (".flat", "[:, next_action]")
]
"""your maximum runs over other states too. Take it over the next state's row alone."""
