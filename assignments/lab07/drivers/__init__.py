"""The worker's side of Lab 7's checks: each driver calls your code, and returns what came of it."""
