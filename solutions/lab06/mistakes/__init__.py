"""Lab 6's known mistakes: one file for each question."""
