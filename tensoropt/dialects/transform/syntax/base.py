"""The dialect's syntax, to which each module here adds."""

from tensoropt.dialects.func import syntax as func
from tensoropt.syntax.dialect import DialectSyntax

SYNTAX = DialectSyntax("transform")
SYNTAX.grammar_files.insert(0, "../func/syntax.lark")
SYNTAX.update({name: rule for name, rule in func.SYNTAX.items() if name not in SYNTAX})
