"""The functions of IREE's util dialect."""

IS_PARTIAL = True
IS_DOWNSTREAM = True
