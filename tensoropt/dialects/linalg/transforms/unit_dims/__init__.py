"""Rewrites that drop dims of size 1."""
