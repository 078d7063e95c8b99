"""What can go wrong in a world's `step`, in Labs 6 and 7. Each is {old: new}."""

old_step_api = {"False, {}": "{}"}
"""`step` returns four values, as in the old Gym. Now `done` is `terminated` and `truncated`."""

state_not_stored = {"self.state = ": ""}
"""`step` returns the new state but does not keep it, so every step sets out from the start."""
