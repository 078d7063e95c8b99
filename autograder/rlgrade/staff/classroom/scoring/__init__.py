"""Grades each entry of a download, and summarises the class's results."""
