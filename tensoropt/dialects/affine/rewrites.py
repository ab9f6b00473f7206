"""The affine dialect's folds and canonicalizations."""
