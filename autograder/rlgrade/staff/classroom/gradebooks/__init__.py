"""Reads a platform's gradebook, and fills in a copy."""
