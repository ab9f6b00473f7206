"""The bufferization dialect's folds and canonicalizations."""
