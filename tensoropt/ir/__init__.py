"""The IR: types, attributes, ops, regions and the verifier."""

# Python's own is too low for the deepest nesting that the reader accepts.
RECURSION_LIMIT = 20_000
