"""Staff only: makes skeletons and keys from the reference. No bundle carries this package."""
