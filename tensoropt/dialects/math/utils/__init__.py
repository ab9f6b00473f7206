"""What the math dialect's parts share, with each other and with later dialects."""
