"""Lab 7's known mistakes: one file for each question."""
