"""Lab 6's known mistakes: one file for each question, and those that it shares with other labs."""

from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes as td
from solutions import world_mistakes
from solutions.sharing import borrowed

from . import q_learning, sarsa_lambda, world_register, world_reset, world_step

MISTAKES = [
    *borrowed(td, "q_learning", q_learning.update, skip=("sarsa",)),
    *borrowed(td, "sarsa", Block("Sarsa.update", td.ONE_STEP.format(td.NEXT))),
    *borrowed(td, "sarsa_lambda", sarsa_lambda.update),
    *world_mistakes.made_in(world_reset.reset, world_step.step, world_register.register),
]
