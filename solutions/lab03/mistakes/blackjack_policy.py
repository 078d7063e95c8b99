from rlgrade.authoring.mistakes import Block

policy = Block(
    "blackjack_policy",
    """
    hard, soft = [17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19] + [18] * 7 + [19, 19]
    return STICK if player_sum >= (soft if usable_ace else hard)[dealer_card - 1] else HIT
    """,
)

hit_and_stick_swapped = policy(">=", "<")
"""your actions are the wrong way round. In Gymnasium, 0 sticks and 1 hits."""

sticks_one_late = policy(">=", ">")
"""you hit on the very sums that the table lists. They are the lowest on which to stick."""

dealer_card_shifted = [policy("card - 1", "card % 10"), policy("card - 1", "card - 2")]
"""you read the table one column off. The dealer's cards start at 1, but Python counts from 0."""

usable_ace_ignored = policy("usable_ace", "False")
"""you ignore `usable_ace`. One card cannot bust such a hand, so it hits for longer."""

ace_charts_swapped = policy("usable_ace", "not usable_ace")
"""the rules for hands with and without a usable ace have changed places."""
