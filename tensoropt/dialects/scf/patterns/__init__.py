"""The scf dialect's canonicalizations, by op."""
