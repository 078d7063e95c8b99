"""Lab 3's known mistakes: one file for each question."""
