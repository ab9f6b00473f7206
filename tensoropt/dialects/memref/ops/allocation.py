"""The ops that give memory, and take it back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.memref.ops.constraints import (
    FLAT_MEMREF,
    STATIC_MEMREF,
)
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import UNIT, SymbolRefAttr, TypeAttr
from tensoropt.ir.builtin.elements import ElementsAttr
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    BaseMemRefType,
    MemRefType,
    Type,
)
from tensoropt.ir.declarations.constraints import (
    ALIGNMENT_ATTR,
    ANY_ATTR,
    ANY_INDEX,
    ANY_MEMREF,
    ANY_RANKED_OR_UNRANKED_MEMREF,
    FLAT_SYMBOL_REF,
    STRING_ATTR,
    SYMBOL_NAME,
    TYPE_ATTR,
    AttrConstraint,
)
from tensoropt.ir.declarations.fields import (
    Flag,
    OneRegion,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index, mixed
from tensoropt.ir.interfaces import Forwarding, RegionBranch
from tensoropt.ir.operation import ALLOCATES, FREES, Operation
from tensoropt.ir.symbols import Symbol, SymbolLookup, SymbolUser
from tensoropt.ir.traits import (
    AutomaticAllocationScope,
    HasParent,
    MakesNoPoison,
    MemoryEffects,
    Pure,
    ReturnLike,
    SingleBlock,
    effects_by_field,
)
from tensoropt.ir.values import Value
from tensoropt.shapes.strided_layout import (
    has_identity_layout,
    layout_map,
)

_MEMREF_TYPE_ATTR = AttrConstraint(
    "memref type attribute",
    lambda it: isinstance(it, TypeAttr) and isinstance(it.value, MemRefType),
    TYPE_ATTR.decode,
    TypeAttr,
)


class SizedByOperands(Operation):
    """Has an operand for each dynamic dim of its result."""

    dynamic_sizes: Operands
    result = Result(ANY_MEMREF)

    @property
    def mixed_sizes(self) -> list[Index]:
        return mixed(self.result.shape, self.dynamic_sizes)

    def verify_size_count(self) -> None:
        have, want = len(self.dynamic_sizes), self.result.shape.count(DYNAMIC)
        if have != want:
            raise self.error(f"incorrect number of dynamic sizes, has {have}, expected {want}")


class AllocLike(SizedByOperands, MemoryEffects):
    assembly_format = "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($result)"
    memory_effects = effects_by_field(result=ALLOCATES)

    dynamic_sizes = Operands(ANY_INDEX)
    symbol_operands = Operands(ANY_INDEX)
    alignment = OptionalProperty(ALIGNMENT_ATTR)

    @classmethod
    def of(cls, type_: Type, dynamic_sizes: Sequence[Value] = ()) -> Self:
        return cls.build([dynamic_sizes, ()], [type_])

    def verify(self) -> None:
        self.verify_size_count()
        map_ = layout_map(self.result.memref_type)
        have, want = len(self.symbol_operands), 0 if map_.is_identity else map_.symbol_count
        if have != want:
            raise self.error(f"symbol operand count does not equal memref symbol count: expected {want}, got {have}")


class Alloc(AllocLike):
    name = "memref.alloc"
    result_name = "alloc"


class Alloca(AllocLike):
    name = "memref.alloca"
    result_name = "alloca"

    def verify_in_context(self) -> None:
        scope = self.parent
        while scope is not None and scope.is_registered and not isinstance(scope, AutomaticAllocationScope):
            scope = scope.parent
        if scope is None:
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")


class Realloc(MemoryEffects):
    name = "memref.realloc"
    memory_effects = effects_by_field(source=FREES, result=ALLOCATES)
    assembly_format = "$source (`(` $dynamic_size^ `)`)? attr-dict `:` type($source) `to` type($result)"

    source = Operand(FLAT_MEMREF)
    dynamic_size = OptionalOperand(ANY_INDEX, key="dynamic_result_size")
    alignment = OptionalProperty(ALIGNMENT_ATTR)
    result = Result(FLAT_MEMREF)

    def verify(self) -> None:
        source, result = self.source.memref_type, self.result.memref_type
        for role, type_ in ("source", source), ("result", result):
            if not has_identity_layout(type_):
                raise MlirError(f"unsupported layout for {role} memref type '{type_}'", self)
        verify_same_storage(self, "source memref")
        if result.is_static != (self.dynamic_size is None):
            fault = "unnecessary" if result.is_static else "missing"
            raise MlirError(f"{fault} dimension operand for result type '{result}'", self)


def verify_same_storage(op: Operation, source_role: str) -> None:
    """That its first operand and its result agree in memory space and element type."""
    source, result = op.operand_types[0], op.result_types[0]
    assert isinstance(source, BaseMemRefType) and isinstance(result, BaseMemRefType)
    if source.memory_space is not result.memory_space or source.element is not result.element:
        what = "element types" if source.memory_space is result.memory_space else "memory spaces"
        raise MlirError(
            f"different {what} specified for {source_role} type '{source}' and result memref type '{result}'", op
        )


class Dealloc(MemoryEffects):
    name = "memref.dealloc"
    memory_effects = effects_by_field(memref=FREES)
    assembly_format = "$memref attr-dict `:` type($memref)"

    memref = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)


class AllocaScope(RegionBranch, SingleBlock, AutomaticAllocationScope):
    name = "memref.alloca_scope"
    implicit_terminator = "memref.alloca_scope.return"

    outputs = Results()
    body = OneRegion(blocks=1, key="bodyRegion")

    def always_enters(self, region: Region) -> bool:
        return True

    def verify_in_context(self) -> None:
        if self.body.entry.arguments:
            raise self.error("region should have no arguments")


class AllocaScopeReturn(Forwarding, ReturnLike, HasParent):
    name = "memref.alloca_scope.return"
    parent_names = (AllocaScope.name,)
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands(key="results_")


class Global(Symbol):
    name = "memref.global"

    sym_name = Property(SYMBOL_NAME)
    sym_visibility = OptionalProperty(STRING_ATTR)
    type = Property(_MEMREF_TYPE_ATTR)
    initial_value = OptionalProperty(ANY_ATTR)  # `unit` stands for uninitialized memory, and none for external.
    constant = Flag()
    alignment = OptionalProperty(ALIGNMENT_ATTR)

    def verify_in_context(self) -> None:
        self.verify_symbol()

    def verify(self) -> None:
        type_, value = self.type, self.initial_value
        assert isinstance(type_, MemRefType)
        if not type_.is_static:
            raise self.error(f"type should be static shaped memref, but got '{type_}'")
        if value is None or value is UNIT:
            return
        if not isinstance(value, ElementsAttr):
            raise self.error(f"initial value should be a unit or elements attribute, but got {value}")
        if value.type.element is not type_.element:
            raise self.error(
                f"initial value element expected to be of type '{type_.element}', "
                f"but was of type '{value.type.element}'"
            )
        if getattr(value.type, "shape", None) != type_.shape:
            want, have = [", ".join(map(str, getattr(it, "shape", ()))) for it in (type_, value.type)]
            raise self.error(f"initial value shape expected to be {want} but was {have}")


class GetGlobal(Pure, SymbolUser, MakesNoPoison):
    name = "memref.get_global"
    assembly_format = "$symbol `:` type($result) attr-dict"

    symbol = Property(FLAT_SYMBOL_REF, key="name")
    result = Result(STATIC_MEMREF)

    def definition(self, symbols: SymbolLookup) -> Global | None:
        found = symbols.find(SymbolRefAttr(self.symbol), self)
        return found if isinstance(found, Global) else None

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        definition = self.definition(symbols)
        if definition is None:
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if definition.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{definition.type}' "
                f"of the global memref @{self.symbol}"
            )
