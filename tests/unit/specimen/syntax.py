from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax("specimen")


@SYNTAX.rule
def conversion(op, source, result):
    return source, result or source


@SYNTAX.directive("conversion")
def print_conversion(op, p):
    types = dict.fromkeys([op.source.type, op.result.type])
    return " " + " to ".join(map(p.type, types))
