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

some_states_never_start = [starts("21", "20"), starts("10", "9"), starts("0, 1", "0, 0")]
"""some states never start a game. Sums run from 12 to 21, cards from 1 to 10, and aces 0 to 1."""

first_action_from_agent = starts("random.randrange(2)", "agent.act(state)")
"""the first action is not random, so a greedy agent never tries the one that it likes less."""

random_after_the_start = starts("agent.act(next_state)", "random.randrange(2)")
"""the actions after the first do not come from the agent, so the returns are not its own."""

hands_set_on_wrapper = set_hands("env.player, env.dealer = [10, 2], [dealer_card]")
"""the game's hands have not changed. `env` is a wrapper: set them on `env.unwrapped`."""

hard_21_wrong = set_hands("[10, 9, 2]", "[10, 1]")
"""your 21 with no usable ace comes out as something else. It needs three cards or more."""

face_down_card_fixed = [set_hands("[0] = dealer_card", f" = [dealer_card, {n}]") for n in (10, 5)]
"""the dealer's second card is always the same, which changes the odds. Keep the dealt one."""
