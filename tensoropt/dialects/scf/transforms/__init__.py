"""The scf dialect's passes."""
