"""For course staff only. No zip carries this package."""
