"""Folds, patterns, the rewriter and the greedy driver."""
