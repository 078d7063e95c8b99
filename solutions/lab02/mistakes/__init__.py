"""Lab 2's known mistakes: one file for each question."""
