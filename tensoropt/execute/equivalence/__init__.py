"""Tests whether two versions of a function compute the same."""
