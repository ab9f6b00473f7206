"""The bufferization dialect's ops."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.builtin.types import (
    I1,
    BaseMemRefType,
    RankedType,
    TensorType,
    Type,
    element_type_of,
    have_compatible_shapes,
)
from tensoropt.ir.declarations.constraints import (
    ANY_ATTR,
    ANY_I1,
    ANY_INDEX,
    ANY_RANKED_OR_UNRANKED_MEMREF,
    ANY_SHAPED,
    ANY_TENSOR,
    TypeConstraint,
)
from tensoropt.ir.declarations.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    OptionalResult,
    Result,
    Results,
)
from tensoropt.ir.declarations.type_relations import TypeRelation, same_as
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import ALLOCATES, READS, WRITES, Operation
from tensoropt.ir.traits import DestinationStyle, MemoryEffects, Pure, effects_by_field

_TENSOR_LIKE = TypeConstraint.of_class("TensorLikeType instance", TensorType)
_BUFFER_LIKE = TypeConstraint.of_class("BufferLikeType instance", BaseMemRefType)

ACCESS_FLAGS = "(`restrict` $restrict^)? (`writable` $writable^)?"


class AllocTensor(Operation):
    """Stands for an allocation of its own, so two are never merged, and an unused one stays."""

    name = "bufferization.alloc_tensor"
    assembly_format = (
        "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? "
        "attr-dict `:` type($result)"
    )

    dynamic_sizes = Operands(ANY_INDEX)
    copy = OptionalOperand(ANY_TENSOR, same_as("result", message=""))
    size_hint = OptionalOperand(ANY_INDEX)
    memory_space = OptionalProperty(ANY_ATTR)
    result = Result(ANY_TENSOR)

    def verify(self) -> None:
        type_, have = self.result.type, len(self.dynamic_sizes)
        if self.copy is not None:
            if have:
                raise MlirError("dynamic sizes not needed when copying a tensor", self)
            if self.copy.type is not type_:
                raise MlirError("expected that `copy` and return type match", self)
        elif not isinstance(type_, RankedType):
            raise self.error("expected a ranked result type when not copying a tensor")
        elif have != len(type_.dynamic_dims):
            raise self.error(f"incorrect number of dynamic sizes, has {have}, expected {len(type_.dynamic_dims)}")


class MaterializeInDestination(DestinationStyle, MemoryEffects):
    name = "bufferization.materialize_in_destination"
    assembly_format = f"$source `in` {ACCESS_FLAGS} $dest attr-dict `:` functional-type(operands, results)"
    memory_effects = effects_by_field(dest=WRITES)

    source = Operand(ANY_TENSOR)
    dest = Operand(ANY_SHAPED)
    restrict = Flag()
    writable = Flag()
    outputs = OptionalResult(ANY_TENSOR)

    def init_span(self) -> slice:
        return slice(1, 2)

    def admits(self, operand_types: Sequence[Type]) -> bool:
        source, dest = operand_types
        return isinstance(source, RankedType) == isinstance(dest, RankedType) and have_compatible_shapes(source, dest)

    def verify(self) -> None:
        source, dest = self.operand_types
        if element_type_of(source) is not element_type_of(dest):
            raise self.error("failed to verify that all of {source, dest} have same element type")
        is_buffer = isinstance(dest, BaseMemRefType)
        if not is_buffer and not isinstance(dest, TensorType):
            raise self.error("'dest' must be a tensor or a memref")
        if is_buffer and self.results:
            raise self.error("memref 'dest' implies zero results")
        if not is_buffer and not self.results:
            raise self.error("tensor 'dest' implies exactly one tensor result")
        if not is_buffer and self.result_types[0] is not dest:
            raise self.error("result and 'dest' types must match")
        if self.restrict and not is_buffer:
            raise self.error("'restrict' is valid only for memref destinations")
        if self.writable != is_buffer:
            raise self.error("'writable' must be specified if and only if the destination is of memref type")
        if isinstance(source, RankedType) and isinstance(dest, RankedType) and source.rank != dest.rank:
            raise self.error("rank mismatch between source and destination shape")
        if not self.admits(self.operand_types):
            raise self.error("source/destination shapes are incompatible")


def _shape_of(type_: Type) -> tuple[int, ...] | None:
    return type_.shape if isinstance(type_, RankedType) else None


class _Conversion(Operation):
    """An op that converts between a tensor and a buffer."""

    def verify(self) -> None:
        source, result = self.operand_types[0], self.result_types[0]
        if _shape_of(source) != _shape_of(result):
            raise MlirError("shapes do not match", self)
        if element_type_of(source) is not element_type_of(result):
            raise MlirError("element types do not match", self)


class ToTensor(_Conversion, MemoryEffects):
    name = "bufferization.to_tensor"
    assembly_format = f"$buffer {ACCESS_FLAGS} attr-dict `:` type($buffer) `to` type($result)"
    memory_effects = effects_by_field(buffer=READS)

    buffer = Operand(_BUFFER_LIKE)
    restrict = Flag()
    writable = Flag()
    result = Result(_TENSOR_LIKE)


class ToBuffer(_Conversion, Pure):
    name = "bufferization.to_buffer"
    assembly_format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($result)"

    tensor = Operand(_TENSOR_LIKE)
    read_only = Flag()
    result = Result(_BUFFER_LIKE)


class Clone(MemoryEffects):
    name = "bufferization.clone"
    memory_effects = effects_by_field(input=READS, result=ALLOCATES | WRITES)
    assembly_format = "$input attr-dict `:` type($input) `to` type($result)"

    input = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    result = Result(ANY_RANKED_OR_UNRANKED_MEMREF)


class DeallocTensor(Operation):
    name = "bufferization.dealloc_tensor"
    assembly_format = "$tensor attr-dict `:` type($tensor)"

    tensor = Operand(ANY_TENSOR)


class Dealloc(Operation):
    """Frees each buffer whose condition holds, unless it is retained. Each result says whether that spared one."""

    name = "bufferization.dealloc"
    assembly_format = (
        "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? "
        "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict"
    )

    memrefs = Operands(ANY_RANKED_OR_UNRANKED_MEMREF)
    conditions = Operands(ANY_I1)
    retained = Operands(ANY_RANKED_OR_UNRANKED_MEMREF)
    updated_conditions = Results(ANY_I1, TypeRelation("retained", lambda types: (I1,) * len(types)))

    def verify(self) -> None:
        if len(self.memrefs) != len(self.conditions):
            raise self.error("must have the same number of conditions as memrefs to deallocate")
        if len(self.retained) != len(self.results):
            raise self.error("must have the same number of updated conditions (results) as retained operands")
