from rlgrade.authoring.mistakes import Block

from . import shared
from .legal import rolled_out

LEGAL = {"action": rolled_out}
rollout = Block(
    "rollout",
    """
    def play(now, action):
        while action == HIT:
            now = simulator.hit(now)
            if now[0] > 21: return -1
            action = base_policy(now)
        return simulator.stick(now)
    means = [sum(play(hand, first) for _ in range(m)) / m for first in (STICK, HIT)]
    return means.index(max(means)), means
    """,
)
SHARED = {rollout: shared}
FOLLOW, ONCE = "base_policy(now)", "asks and asks.pop() and base_policy(now)"
KEPT = "means = ", "old = simulator.hit(hand)\nmeans = ", "now = ", "now = old if now is hand else "

rollout_reuses_outcome = [rollout("range(m)) / m", "range(1))"), rollout(*KEPT)]
"""a chance outcome is drawn once and then reused. Every simulation needs draws of its own."""

plays_on_after_sticking = rollout("while", f"action = action or {FOLLOW}\nwhile")
"""after a first action of stick, the base policy plays on. Sticking ends the player's turn."""

rollout_ignores_policy = rollout(FOLLOW, "STICK")
"""you stick after the first hit. The base policy should decide how the hand goes on."""

rollout_asks_once = rollout("while", "asks = [1]\nwhile", FOLLOW, ONCE)
"""the base policy gets one decision, and then you stick. It plays until it sticks or busts."""

rollout_asks_about_first_hand = rollout(FOLLOW, "base_policy(hand)")
"""you ask the base policy about the first hand each time, not about the hand as it now is."""

rollout_sticks_on_21 = rollout(FOLLOW, f"now[0] < 21 and {FOLLOW}")
"""you stick on 21 without asking the base policy. It decides on every hand that is not bust."""

rollout_hits_low_hands = rollout(FOLLOW, f"now[0] < 12 or {FOLLOW}")
"""you hit a sum below 12 without asking the base policy. It decides on every hand."""

rollout_mean_over_both = rollout(" / m", " / (2 * m)")
"""you divide by the hands of both actions. Each mean is over that action's own m hands."""

rollout_picks_worse = rollout("max(", "min(")
"""you return the action with the smaller mean. Remember that 0 sticks and 1 hits."""

rollout_sticks_on_first_hand = rollout("stick(now)", "stick(hand)")
"""you pass the first hand to `stick`, even after a hit. Pass the hand as it now is."""
