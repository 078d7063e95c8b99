"""What can go wrong in registering a world, in Labs 6 and 7. Each is {old: new}."""

no_time_limit = {"max_episode_steps=": "max_episode_steps=None and "}
"""the registration sets no `max_episode_steps`, so nothing truncates your episodes."""

wrong_id = {"gym.register(": 'gym.register("My" + '}
"""a world is not registered under its exact name. The capitals and the `-v0` matter."""
