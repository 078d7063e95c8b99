"""Finds work that may be copied. docs/similarity.md has the method and its limits."""
