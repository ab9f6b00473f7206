"""The arith dialect's ops."""
