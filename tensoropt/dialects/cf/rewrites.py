"""The cf dialect's folds and canonicalizations."""
