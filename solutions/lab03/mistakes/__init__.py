"""Lab 3's known mistakes, as edits of the reference."""

from . import acting, averaging, loops, planning, td

MISTAKES = [
    *acting.MISTAKES,
    *td.MISTAKES,
    *averaging.MISTAKES,
    *loops.MISTAKES,
    *planning.MISTAKES,
]
