"""A dialect for the tests of declarations, with an op for each element of an assembly format."""
