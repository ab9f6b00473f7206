"""The arith dialect's folds and canonicalizations."""
