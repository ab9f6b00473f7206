"""Reads and prints the math dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "math.lark")
