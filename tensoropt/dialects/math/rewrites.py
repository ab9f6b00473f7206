"""The math dialect's folds and canonicalizations."""
