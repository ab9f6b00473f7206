"""The ub dialect's ops."""
