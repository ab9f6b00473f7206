"""The bufferization dialect."""

IS_PARTIAL = True
