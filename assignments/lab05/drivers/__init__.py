"""The worker's side of the checks: each driver runs one piece of the lab and returns plain data."""
