"""Lab 4's hidden cases: the public checks again, with other sizes and numbers.

Each check's cases stay on that check's own subject, so that one fault does not cost them all.
"""

from . import agents, learning, models, search

HIDDEN = {**agents.HIDDEN, **models.HIDDEN, **search.HIDDEN, **learning.HIDDEN}
