"""Reads a platform's download: who handed in which files."""
