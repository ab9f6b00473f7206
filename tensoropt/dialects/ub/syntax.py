"""Reads and prints the ub dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "ub.lark")
