"""What the linalg dialect's transforms share."""
