"""What can go wrong in any Gymnasium world that students write. Labs 6 and 7 share these."""

import sys

from rlgrade.authoring.mistakes import Block, Mistake, listed_in

RESET, STEP, REGISTER = "world_reset", "world_step", "world_register"
SEED, START = "super().reset(seed=seed)", 'start = (options or {}).get("start")'


def made_in(reset: Block, step: Block, register: Block, **ids: str) -> list[Mistake]:
    """Each {(question, old): new} below, in one lab's blocks. `ids` renames some of them."""
    blocks = {RESET: reset, STEP: step, REGISTER: register}
    return [
        Mistake(ids.get(one.id, one.id), question, one.explanation, blocks[question](old, new))
        for one in listed_in(sys.modules[__name__], "a world")
        for (question, old), new in one.edits.items()
    ]


seed_ignored = [
    {(RESET, SEED): new} for new in ("self.np_random = np.random.default_rng(seed)", "")
]
"""the seed does not fix the starts. Always pass it on to `gym.Env`, and draw from `self.np_random`.
Make no generator of your own, and shuffle no list that you keep."""

seed_zero_ignored = {(RESET, "=seed"): "=seed or None"}
"""a seed of 0 is taken for no seed. In Python 0 is false, so compare with None."""

seed_skipped_with_start = {(RESET, SEED): f"if not options: {SEED}"}
"""when `options` gives the start, the seed is dropped. It must still fix the later starts."""

start_option_ignored = {(RESET, START): "start = None"}
"""`reset` does not begin at the start that `options` gives it."""

start_taken_out = {(RESET, 'get("start")'): 'pop("start", None)'}
"""`reset` takes the start out of `options`, as `pop` does. The dict is the caller's, who may use it
again: only read it."""

reset_without_info = {(RESET, ", {}"): ""}
"""`reset` returns the observation alone, as in the old Gym. Gymnasium wants (observation, info)."""

old_step_api = {(STEP, "False, {}"): "{}"}
"""`step` returns four values, as in the old Gym. Now `done` is `terminated` and `truncated`."""

state_not_stored = {(STEP, "self.state = "): ""}
"""`step` returns the new state but does not keep it, so every step sets out from the start."""

no_time_limit = {(REGISTER, "max_episode_steps="): "max_episode_steps=None and "}
"""the registration sets no `max_episode_steps`, so nothing truncates your episodes."""

wrong_id = {(REGISTER, "gym.register("): 'gym.register("My" + '}
"""a world is not registered under its exact name. The capitals and the `-v0` matter."""
