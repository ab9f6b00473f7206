"""The arith dialect's canonicalizations, by topic."""
