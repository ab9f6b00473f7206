"""Reads and prints the bufferization dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "bufferization.lark", is_partial=True)
