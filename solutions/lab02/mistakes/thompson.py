from rlgrade.authoring.mistakes import Block

act = Block(
    "Thompson.act",
    """
    a, b = self.wins + 1, self.losses + 1
    return np.argmax([self.rng.betavariate(x, y) for x, y in zip(a, b)])
    """,
)
update = Block(
    "Thompson.update",
    """
    self.wins[action] += int(reward)
    self.losses[action] += 1 - int(reward)
    """,
)

uses_the_mean = act("self.rng.betavariate(x, y)", "x / (x + y)")
"""you take each Beta's mean, so the agent never explores. Draw from each Beta."""

prefers_losers = [act("(x, y) for", "(y, x) for"), act("argmax", "argmin")]
"""you favour the arms that lose. Wins come first in the Beta, and the largest draw is chosen."""

pulls_for_losses = act("self.losses + 1", "self.wins + self.losses + 1")
"""the Beta's second number counts all pulls. It counts only the losses, plus 1."""

draws_as_weights = act("np.argmax([", "self.rng.choices(range(self.k), [", "b)])", "b)])[0]")
"""you use the draws as weights for another random choice. Take the arm with the largest draw."""

losses_not_counted = update("1 - int(reward)", "0")
"""a reward of 0 changes nothing. It must count as a loss."""

every_pull_a_loss = update("1 - int(reward)", "1")
"""a win is counted as a loss too."""

every_pull_a_win = update("+= int(reward)", "+= 1", "1 - int(reward)", "0")
"""every pull is counted as a win, even with a reward of 0."""

counts_swapped = update("+= int(reward)", "+= reward == 0", "1 - int(reward)", "reward == 1")
"""wins and losses are swapped. A reward of 1 is a win."""
