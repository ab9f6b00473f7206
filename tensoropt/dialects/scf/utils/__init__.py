"""What the scf dialect's parts share, with each other and with later dialects."""
