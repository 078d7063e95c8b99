"""From the checks to final grades: decisions, lateness, feedback to return, and totals."""
