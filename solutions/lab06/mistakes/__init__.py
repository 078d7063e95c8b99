"""The mistakes that are named to students, as edits of the reference."""

from . import agents, world

MISTAKES = [*world.MISTAKES, *agents.MISTAKES]
