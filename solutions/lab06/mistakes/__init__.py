"""Lab 6's known mistakes: one file for each question, and those that all agents share."""

from rlgrade.authoring.mistakes import Block, Mistake, listed_in
from solutions import td_mistakes as td
from solutions import world_mistakes

from . import q_learning, sarsa_lambda, world_register, world_reset, world_step

BLOCKS = {
    "q_learning": q_learning.update,
    "sarsa": Block("Sarsa.update", td.ONE_STEP.format(td.NEXT)),
    "sarsa_lambda": sarsa_lambda.update,
}
MISTAKES = [
    Mistake(shared.id, question, shared.explanation, block(old, new))
    for question, block in BLOCKS.items()
    for shared in listed_in(td, question)
    for old, new in shared.edits.items()
    if question != "q_learning" or not shared.id.startswith("sarsa")
]
MISTAKES += world_mistakes.made_in(world_reset.reset, world_step.step, world_register.register)
