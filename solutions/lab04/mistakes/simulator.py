from rlgrade.authoring.mistakes import Block

hit = Block(
    "BlackjackSimulator.hit",
    """
    (total, ace), card = hand, self.draw()
    low = total + card - 10 * ace
    return (low + 10, True) if (ace or card == 1) and low <= 11 else (low, False)
    """,
)
stick = Block(
    "BlackjackSimulator.stick",
    """
    dealer = (11, True) if self.dealer_card == 1 else (self.dealer_card, False)
    while dealer[0] < 17: dealer = self.hit(dealer)
    if dealer[0] > 21 or hand[0] > dealer[0]: return 1
    return 0 if hand[0] == dealer[0] else -1
    """,
)
SOFT, HELD = "(ace or card == 1)", "= self.held = self.hit"
HOLD_ONE = "dealer = vars(self).setdefault('held', self.hit(dealer))\nwhile"
HOLD_ALL = "dealer = vars(self).get('held', dealer)\nwhile"

drawn_ace_counts_one = hit(SOFT, "ace")
"""an ace that is drawn always counts as 1. It counts as 11 if that does not bust the hand."""

ace_never_drops = [hit(SOFT, "ace or card == 1"), hit(" and low <= 11", ""), hit(" - 10 * ace", "")]
"""an ace still counts as 11 when that busts the hand. It should drop to 1 instead."""

ace_not_marked_usable = hit("True", "False")
"""a hand whose ace counts as 11 comes back with `usable_ace` false, so that ace can never drop."""

ace_drops_too_soon = hit(SOFT, "card == 1")
"""a usable ace drops to 1 although 11 would still fit. It drops only to avoid a bust."""

ace_stays_usable = hit("False", "ace")
"""when an ace drops from 11 to 1, you still call it usable."""

second_ace_spoils_first = hit(SOFT, "ace != (card == 1)")
"""a second ace makes you give up the usable one. With two aces, one may still count as 11."""

dealer_hits_soft_17 = stick("< 17", "< 17 or dealer == (17, True)")
"""your dealer hits a 17 with a usable ace. This dealer sticks on every 17."""

dealer_hits_17 = stick("< 17", "<= 17")
"""your dealer hits on 17. This dealer sticks on 17 or more."""

dealer_ace_counts_one = stick("== 1", "== 0")
"""the ace that the dealer shows counts as 1. It starts as a usable ace, worth 11."""

dealer_bust_wins = stick("dealer[0] > 21 or ", "")
"""a dealer who is bust still wins. Test for a sum above 21 before you compare the sums."""

draw_is_not_zero = [stick("return 0", "return -1"), stick("return 0", "return 1")]
"""equal sums give a win or a loss. They are a draw, which pays 0."""

natural_pays = stick("> 21", "> 21 or hand == (21, True)")
"""a 21 with a usable ace wins outright. This simulator ignores naturals: the dealer may tie."""

dealer_cards_reused = [stick("while", HOLD_ONE), stick("while", HOLD_ALL, "= self.hit", HELD)]
"""the dealer's cards are drawn once and reused. Start each `stick` from `dealer_card` alone."""
