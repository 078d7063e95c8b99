"""What runs in the same process as submitted code. It never holds a key or a solution."""
