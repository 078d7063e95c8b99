"""Lab 4's known mistakes, as edits of the reference."""

from . import backups, dyna, evaluation, extras, search, sweeping

MISTAKES = [
    mistake
    for topic in (dyna, sweeping, evaluation, search, backups, extras)
    for mistake in topic.MISTAKES
]
