"""The linalg dialect's pattern sets that have flags of their own."""
