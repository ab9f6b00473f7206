"""Reads and prints the tensor dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "tensor.lark")
