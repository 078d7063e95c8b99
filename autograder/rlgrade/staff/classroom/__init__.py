"""Staff only: from a platform's download to grades, feedback, a report and a gradebook."""
