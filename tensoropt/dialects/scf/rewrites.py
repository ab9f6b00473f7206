"""The scf dialect's folds and canonicalizations."""
