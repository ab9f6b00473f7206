"""The ub dialect's folds and canonicalizations."""
