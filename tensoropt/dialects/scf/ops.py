"""The scf dialect's ops."""
