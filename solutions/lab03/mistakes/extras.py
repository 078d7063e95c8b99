"""Mistakes in the optional questions."""

from rlgrade.authoring.mistakes import ways

STARTS, BIAS = "extra_exploring_starts", "extra_maximization_bias"
PRIZE = "self.np_random.normal(-0.1, 1.0)"

MISTAKES = [
    *ways(
        "some_states_never_start",
        STARTS,
        "some states never start a game, so their values are learned late or never. Look at the "
        "ends of your ranges: sums run from 12 to 21, and the dealer's card from 1 to 10.",
        {"rng.randint(12, 21)": "rng.randrange(12, 21)"},
        {"rng.randint(1, 10)": "rng.randrange(1, 10)"},
        {"rng.randint(0, 1)": "rng.randrange(0, 1)"},
    ),
    *ways(
        "first_action_from_agent",
        STARTS,
        "the first action is not random, so some pairs never start a game. A greedy agent would "
        "then never try the action that it likes less.",
        {"rng.choice([STICK, HIT])": "agent.act(blackjack_state(*hand))"},
    ),
    *ways(
        "random_after_the_start",
        STARTS,
        "the actions after the first do not come from the agent. The returns must be those of its "
        "own policy.",
        {"agent.act(there)": "rng.choice([STICK, HIT])"},
    ),
    *ways(
        "hands_set_on_wrapper",
        STARTS,
        "the hands that the game uses have not changed. Setting `env.player` only gives the "
        "wrapper a new attribute: go through `env.unwrapped`.",
        {"Any = env.unwrapped": "Any = env", "table.dealer[0] =": "table.dealer ="},
    ),
    *ways(
        "hard_21_wrong",
        STARTS,
        "your 21 with no usable ace comes out as something else. It needs three cards or more, "
        "which add up to 21.",
        {"[10, 9, 2]": "[10, 1]"},
    ),
    *ways(
        "face_down_card_fixed",
        STARTS,
        "the dealer's second card is always the same, which changes the odds of every game. Keep "
        "the one that `reset` dealt.",
        {"table.dealer[0] = dealer_card": "table.dealer = [dealer_card, 10]"},
    ),
    *ways(
        "left_and_right_swapped",
        BIAS,
        "left and right have changed places. In A, the even actions go to B.",
        {"action % 2 == 0": "action % 2 == 1"},
    ),
    *ways(
        "prize_mean_wrong",
        BIAS,
        "the mean reward in B is not -0.1. Going left has to be slightly worse than going right, "
        "or choosing it would be no error.",
        {PRIZE: PRIZE.replace("-0.1", "0.1")},
        {PRIZE: PRIZE.replace("-0.1", "0.0")},
    ),
    *ways(
        "rewards_ignore_seed",
        BIAS,
        "the seed does not reach the rewards. Hand it on to `gym.Env`'s own `reset`, and draw from "
        "`self.np_random`.",
        {"super().reset(seed=seed)": "super().reset()"},
        {PRIZE: "np.random.normal(-0.1, 1.0)"},
    ),
]
