"""`rlgrade mark`: a local page for the written answers, whose marks go into decisions.csv."""
