"""Reads and prints the affine dialect's ops."""

from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax(__file__, "affine.lark", is_partial=True)
