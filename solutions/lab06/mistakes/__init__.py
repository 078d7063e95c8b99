"""Lab 6's known mistakes: one file for each question, and td.py for what the agents share."""

from rlgrade.authoring.mistakes import Block, Mistake, listed_in

from . import q_learning, sarsa_lambda, td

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
