from rlgrade.authoring.mistakes import Block
from solutions import register_mistakes

register = Block(
    "register_worlds",
    """
    for name, world in (("Chakra-v0", Chakra), ("VishamC-v0", VishamC)):
        gym.register(name, entry_point=world, max_episode_steps=40)
    """,
)
SHARED = {register: register_mistakes}

time_limit_off_by_one = [register("40", "41"), register("40", "39")]
"""your time limit is one step off. Step number 40 is the one that is truncated."""

one_world_twice = [register("=world", "=Chakra"), register("=world", "=VishamC")]
"""both names build the same class. Check each entry point: a lambda sees a loop's last value."""
