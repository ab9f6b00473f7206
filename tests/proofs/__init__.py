"""Proofs of the index rules and of arith's integer rewrites. docs/testing.md says how they work."""
