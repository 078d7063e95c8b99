"""Loads submitted code and runs it in other processes, within limits."""
