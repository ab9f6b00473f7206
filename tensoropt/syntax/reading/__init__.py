"""Reads text into IR."""
