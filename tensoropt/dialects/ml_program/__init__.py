"""The globals of the ml_program dialect."""

IS_PARTIAL = True
