"""The arith dialect's folds, by topic."""
