"""Generated classes: programs written independently, and disguised copies of them."""
