"""What the tensor dialect's parts share, with each other and with later dialects."""
