"""What the vector dialect's rewrites share."""
