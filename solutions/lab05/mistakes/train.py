import re
from dataclasses import replace

from rlgrade.authoring.mistakes import Block, listed_in
from solutions import train_mistakes


def with_info(code: str) -> str:
    """The same loop, with the info passed along."""
    code = code.replace("_ = env.", "info = env.")
    return re.sub(r"(agent\.act\(\w+|agent\.update\(.*)\)", r"\1, info)", code)


train = Block("train", with_info(train_mistakes.train.code))
MISTAKES = [
    replace(shared, edits=train(with_info(code)))
    for shared in listed_in(train_mistakes, "train")
    for code in shared.edits.values()
    if shared.id != "next_pair_swapped"  # with arrays for states, it has no symptom of its own
]

info_dropped = [train("(state, info)", "(state)"), train("truncated, info)", "truncated)")]
"""the agent cannot see the mask. `act` and `update` both need the info, from `reset` or `step`."""

info_stale = train("info = env.step", "_ = env.step")
"""a state is passed with an earlier state's info. Each `step` returns a new one."""
