"""The vector dialect's optional patterns."""
