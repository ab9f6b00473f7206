"""The bufferization dialect's ops."""
