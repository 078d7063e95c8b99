"""Shows a report. A view holds no grading logic."""
