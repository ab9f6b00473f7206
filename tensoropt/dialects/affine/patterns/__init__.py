"""The affine dialect's canonicalization patterns, by topic."""
