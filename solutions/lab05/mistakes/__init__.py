"""Lab 5's known mistakes: one file for each question."""
