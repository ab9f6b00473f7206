"""The cf dialect's ops."""
