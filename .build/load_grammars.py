"""Loads every grammar, which leaves in the cache folder the tables of those that the package has none for."""

import gc

from tensoropt.ir.registry import DIALECT_PACKAGES
from tensoropt.syntax.builtin.attribute_rules import attribute_grammar
from tensoropt.syntax.core_rules import core_grammar
from tensoropt.syntax.dialect import syntax_of
from tensoropt.syntax.releases.dialect import release_syntax_of

gc.disable()
grammars = [attribute_grammar(), core_grammar()]
for dialect in DIALECT_PACKAGES:
    syntaxes = syntax_of(dialect), release_syntax_of(dialect)
    grammars += [it.grammar for it in syntaxes if it is not None and (it.readers or it.format_rules)]
