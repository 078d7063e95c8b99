"""The code that calls yours. Each driver returns plain data, which a check then judges."""
