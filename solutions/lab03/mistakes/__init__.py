"""Lab 3's known mistakes, as edits of the reference."""

from . import acting, averaging, extras, loops, planning, td

MISTAKES = [
    mistake
    for topic in (acting, td, averaging, loops, planning, extras)
    for mistake in topic.MISTAKES
]
