"""Reads and prints the cf dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "cf.lark")
