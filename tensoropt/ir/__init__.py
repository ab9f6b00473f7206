"""The IR: types, attributes, ops, regions and the verifier."""
