"""The builtin types and attributes."""
