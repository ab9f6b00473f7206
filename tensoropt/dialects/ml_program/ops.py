"""The ml_program dialect's globals, and the ops that load and store them."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.declarations.constraints import ANY_ATTR, STRING_ATTR, SYMBOL_NAME, TYPE_ATTR, attribute_of
from tensoropt.ir.declarations.fields import Flag, Operand, OptionalProperty, Property, Result
from tensoropt.ir.operation import READS, WRITES
from tensoropt.ir.symbols import Symbol, SymbolLookup, SymbolUser, enclosing_tables
from tensoropt.ir.traits import Pure


class Global(Symbol):
    name = "ml_program.global"

    sym_name = Property(SYMBOL_NAME)
    type = Property(TYPE_ATTR)
    is_mutable = Flag()
    value = OptionalProperty(ANY_ATTR)  # What it holds at first. `#ml_program.extern` stands for data held elsewhere.
    sym_visibility = OptionalProperty(STRING_ATTR)

    def verify(self) -> None:
        if not self.is_mutable and self.value is None:
            raise self.error("immutable global must have an initial value")

    def verify_in_context(self) -> None:
        self.verify_symbol()


class Access(SymbolUser):
    symbol = Property(attribute_of("symbol reference attribute", SymbolRefAttr), key="global")

    def definition(self, symbols: SymbolLookup) -> Global:
        """Unlike other symbols, a global may be in any enclosing table."""
        for table in enclosing_tables(self):
            if isinstance(found := symbols.find(self.symbol, table), Global):
                return found
        raise self.error(f"undefined global: {self.symbol}")


class Load(Access):
    assembly_format = "custom<loaded_global>($symbol) type($result) attr-dict"

    result = Result()

    def result_names(self) -> Sequence[str]:
        return (self.symbol.path[-1],)

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        type_ = self.definition(symbols).type
        if type_ is not self.result.type:
            raise self.error(f"cannot load from global typed '{type_}' as '{self.result.type}'")


class GlobalLoad(Load):
    name = "ml_program.global_load"

    def effects(self) -> int:
        return READS


class GlobalLoadConst(Load, Pure):
    name = "ml_program.global_load_const"

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        if self.definition(symbols).is_mutable:
            raise self.error(f"cannot load as const from mutable global {self.symbol}")
        super().verify_symbol_uses(symbols)


class GlobalStore(Access):
    name = "ml_program.global_store"
    assembly_format = "$symbol `=` $value `:` type($value) attr-dict"

    value = Operand()

    def effects(self) -> int:
        return WRITES

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        definition = self.definition(symbols)
        if not definition.is_mutable:
            raise self.error(f"cannot store to an immutable global {self.symbol}")
        if definition.type is not self.value.type:
            raise self.error(f"cannot store to a global typed '{definition.type}' from '{self.value.type}'")
