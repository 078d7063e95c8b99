"""Runs a lab's checks on one submission and explains the outcome."""
