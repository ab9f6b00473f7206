"""The syntax of the builtin types, attributes and locations."""
