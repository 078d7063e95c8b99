"""Staff only: measures how often the graders are wrong. See docs/accuracy.md."""
