"""Takes each entry from its files to its grade."""
