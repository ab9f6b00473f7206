"""What the parts of this package share."""
