"""The mistakes that are named to students, as edits of the reference."""

from . import agents, packaging, world

MISTAKES = [*world.MISTAKES, *packaging.MISTAKES, *agents.MISTAKES]
