"""What runs inside pytest, Otter and Gradescope. Each calls `grade`, and judges nothing."""
