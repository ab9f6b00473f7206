"""The linalg dialect's patterns, by topic."""
