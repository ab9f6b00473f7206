"""The tensor dialect's rewrites, by topic."""
