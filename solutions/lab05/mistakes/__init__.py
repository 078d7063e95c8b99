"""The known mistakes of Lab 5. Each is a small edit of the reference."""

from . import agents, encoders, loop, reasoning

MISTAKES = [*encoders.MISTAKES, *agents.MISTAKES, *loop.MISTAKES, *reasoning.MISTAKES]
