from rlgrade.authoring.mistakes import Block
from solutions import register_mistakes

register = Block(
    "register_worlds",
    """
    for goal in "ABC":
        kwargs = {"goal": goal, "wind": goal != "C"}
        gym.register(f"PuddleWorld{goal}-v0", PuddleWorld, max_episode_steps=1000, kwargs=kwargs)
    """,
)
SHARED = {register: register_mistakes}
LAMBDA = "lambda **given: PuddleWorld(**kwargs | given),"

wind_on_for_c = register('goal != "C"', "True")
"""variant C is registered with wind."""

one_variant_thrice = [
    register("=kwargs", "={}"),
    register("=kwargs", "={}", "PuddleWorld,", LAMBDA),
]
"""all three names build the same world. Give each its own `kwargs`. (A lambda made in a loop sees
the loop's last values.)"""
