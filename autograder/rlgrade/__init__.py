"""Autograded reinforcement learning labs."""
