"""The math dialect's ops."""
