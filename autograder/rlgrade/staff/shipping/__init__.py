"""Builds what an instructor hands out and uploads. For staff: none of it is in a bundle."""
