"""The trusted side of a worker: starts it, sends it cases, and enforces its limits."""
