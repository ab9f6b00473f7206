"""Reads and prints the linalg dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "linalg.lark")
