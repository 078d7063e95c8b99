"""Grading one upload on Gradescope or under Otter. It ships in the grading zips."""
