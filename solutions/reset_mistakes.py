"""What can go wrong in a world's `reset`, in Labs 6 and 7. Each is {old: new}."""

SEED, START = "super().reset(seed=seed)", 'start = (options or {}).get("start")'

seed_ignored = [{SEED: "self.np_random = np.random.default_rng(seed)"}, {SEED: ""}]
"""the seed does not fix the starts. Always pass it on to `gym.Env`, and draw from `self.np_random`.
Make no generator of your own, and shuffle no list that you keep."""

seed_zero_ignored = {"=seed": "=seed or None"}
"""a seed of 0 is taken for no seed. In Python 0 is false, so compare with None."""

seed_skipped_with_start = {SEED: f"if not options: {SEED}"}
"""when `options` gives the start, the seed is dropped. It must still fix the later starts."""

start_option_ignored = {START: "start = None"}
"""`reset` does not begin at the start that `options` gives it."""

start_taken_out = {'get("start")': 'pop("start", None)'}
"""`reset` takes the start out of `options`, as `pop` does. The dict is the caller's, who may use it
again: only read it."""

reset_without_info = {", {}": ""}
"""`reset` returns the observation alone, as in the old Gym. Gymnasium wants (observation, info)."""
