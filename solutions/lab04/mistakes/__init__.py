"""Lab 4's known mistakes: one file for each question."""
