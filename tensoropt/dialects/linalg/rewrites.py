"""The linalg dialect's folds and canonicalizations."""
