"""Lab 7's known mistakes, as edits of the reference."""

from . import loops, policy, returns, world

MISTAKES = [*world.MISTAKES, *policy.MISTAKES, *returns.MISTAKES, *loops.MISTAKES]
