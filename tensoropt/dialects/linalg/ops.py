"""The linalg dialect's ops."""
