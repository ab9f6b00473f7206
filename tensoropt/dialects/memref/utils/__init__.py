"""Helpers for the rewrites of any dialect that meets memrefs."""
