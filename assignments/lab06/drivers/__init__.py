"""The worker's side of the checks: each driver calls your code and returns plain data."""
