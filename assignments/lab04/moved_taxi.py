"""The Taxi that the experiment on Dyna-Q+ changes to."""

from functools import cache

from gymnasium.envs.toy_text import TaxiEnv

from rlgrade.worlds import MDP

YELLOW, ABOARD, PICK_UP = 2, 4, 4
OLD, NEW = (4, 0), (2, 2)


@cache
def moved_taxi() -> MDP:
    """Passengers at the yellow place now wait in the middle. Drop-offs are as before."""
    env = TaxiEnv()
    for destination in range(4):
        gone, waiting = (env.encode(*cell, YELLOW, destination) for cell in (OLD, NEW))
        env.P[gone][PICK_UP] = [(1.0, gone, -10, False)]
        env.P[waiting][PICK_UP] = [(1.0, env.encode(*NEW, ABOARD, destination), -1, False)]
    return MDP.from_P(env.P, env.initial_state_distrib)
