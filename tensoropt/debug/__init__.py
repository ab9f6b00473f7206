"""Narrows a fault down: cuts a part out of a program, shrinks a program, and compares two."""
