"""The builtin dialect's ops."""

from __future__ import annotations

from tensoropt.ir.declarations.constraints import STRING_ATTR, SYMBOL_NAME
from tensoropt.ir.declarations.fields import OneRegion, Operands, OptionalProperty, Results
from tensoropt.ir.symbols import Symbol, SymbolTable
from tensoropt.ir.traits import IsolatedFromAbove, Pure, SingleBlock


class Module(Symbol, SymbolTable, SingleBlock, IsolatedFromAbove):
    name = "builtin.module"
    default_dialect = "builtin"
    has_graph_regions = True
    needs_terminators = False
    assembly_format = "($sym_name^)? attr-dict-with-keyword $body"

    sym_name = OptionalProperty(SYMBOL_NAME)
    sym_visibility = OptionalProperty(STRING_ATTR)
    body = OneRegion(blocks=1, key="bodyRegion")

    def verify_in_context(self) -> None:
        if self.body.entry.arguments:
            raise self.error("region should have no arguments")
        self.verify_symbol()
        for key in self.attributes.entries:
            if "." not in key:
                raise self.error(f"can only contain attributes with dialect-prefixed names, found: '{key}'")


class UnrealizedConversionCast(Pure):
    name = "builtin.unrealized_conversion_cast"
    assembly_format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"

    inputs = Operands()
    outputs = Results()

    def verify(self) -> None:
        if not self.results:
            raise self.error("expected at least one result for cast operation")
