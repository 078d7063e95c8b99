"""One module per command. Each imports its machinery late, to keep start-up quick."""
