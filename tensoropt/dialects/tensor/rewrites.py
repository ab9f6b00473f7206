"""The tensor dialect's folds and canonicalizations."""
