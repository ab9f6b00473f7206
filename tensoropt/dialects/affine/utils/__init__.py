"""What the affine dialect's parts share, with each other and with later dialects."""
