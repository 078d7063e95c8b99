from rlgrade.authoring.mistakes import Block

set_hands = Block(
    "set_hands",
    """
    hard = [10, 9, 2] if player_sum == 21 else [10, player_sum - 10]
    env.unwrapped.player = [1, player_sum - 11] if usable_ace else hard
    env.unwrapped.dealer[0] = dealer_card
    """,
)
starts = Block(
    "exploring_starts",
    """
    for episode in range(episodes):
        env.reset(seed=None if episode else seed)
        hand = random.randint(12, 21), random.randint(1, 10), random.randint(0, 1)
        set_hands(env, *hand)
        state = blackjack_state(*hand)
        action, terminated = random.randrange(2), False
        while not terminated:
            hand, reward, terminated, truncated, _ = env.step(action)
            next_state = blackjack_state(*hand)
            agent.update(state, action, reward, next_state, None, terminated, truncated)
            state, action = next_state, agent.act(next_state)
    """,
)

some_states_never_start = [
    starts("12, 21", "12, 20"),
    starts("1, 10", "1, 9"),
    starts("0, 1", "0, 0"),
]
"""some states never start a game, so their values are learned late or never. Look at the ends of
your ranges: sums run from 12 to 21, and the dealer's card from 1 to 10."""

first_action_from_agent = starts("random.randrange(2)", "agent.act(state)")
"""the first action is not random, so some pairs never start a game. A greedy agent would then never
try the action that it likes less."""

random_after_the_start = starts("agent.act(next_state)", "random.randrange(2)")
"""the actions after the first do not come from the agent. The returns must be those of its own
policy."""

hands_set_on_wrapper = set_hands("env.player, env.dealer = [10, 2], [dealer_card]")
"""the hands that the game uses have not changed. Setting `env.player` only gives the wrapper a new
attribute: go through `env.unwrapped`."""

hard_21_wrong = set_hands("[10, 9, 2]", "[10, 1]")
"""your 21 with no usable ace comes out as something else. It needs three cards or more, which add
up to 21."""

face_down_card_fixed = [
    set_hands("dealer[0] = dealer_card", f"dealer = [dealer_card, {n}]") for n in (10, 5)
]
"""the dealer's second card is always the same, which changes the odds of every game. Keep the one
that `reset` dealt."""
