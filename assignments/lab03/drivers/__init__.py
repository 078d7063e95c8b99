"""Calls the student's code and reports what it did. Whether that was right is for `checks`."""
