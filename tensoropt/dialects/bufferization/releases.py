"""The bufferization dialect in old releases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tensoropt.dialects.bufferization.ops import ACCESS_FLAGS, AllocTensor, ToBuffer, ToTensor
from tensoropt.ir.builtin.attributes import DenseArrayAttr, IntegerAttr
from tensoropt.ir.builtin.types import (
    I32,
    IntegerType,
    MemRefType,
    RankedTensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
)
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import Dictionary, ReleaseSyntax, become, retired
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.generic import upgraded_counts
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow
from tensoropt.syntax.state import OperationState

HISTORY = History(
    ops={14: "to_tensor", 15: "alloc_tensor", 18: "materialize_in_destination", 21: "to_buffer"},
    former_ops=[FormerOp(14, 20, "bufferization.to_memref", "bufferization.to_buffer")],
    properties=[
        PropertyRow(17, "read_only", "to_buffer"),
        PropertyRow(17, "restrict", "to_tensor"),
        PropertyRow(17, "writable", "to_tensor"),
    ],
)
RELEASES = ReleaseSyntax("bufferization", HISTORY)
RELEASES.add_trunk_clauses("(` ` `<` `{` `memory_space` `=` $memory_space^ `}` `>`)?", AllocTensor)

BUFFER_TYPE_ALONE = Feature("`to_tensor` or `to_memref` with the memref type alone", last=19)
TENSOR_AND_BUFFER_TYPES = Feature("`to_tensor` or `to_memref` with both types", 20)
SIZE_HINT = Feature("`size_hint`", 16)
ANY_MEMORY_SPACE = Feature("a `memory_space` that is not a `ui64`", 16)


@retired(ToTensor.name)
class _ToImpliedTensor(ToTensor):
    assembly_format = f"$buffer {ACCESS_FLAGS} attr-dict `:` type($buffer)"


@retired(ToBuffer.name)
class _FromImpliedTensor(ToBuffer):
    assembly_format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($result)"


def _implied_tensor(buffer: Type) -> Type | None:
    if isinstance(buffer, MemRefType):
        return RankedTensorType(buffer.shape, buffer.element)
    return UnrankedTensorType(buffer.element) if isinstance(buffer, UnrankedMemRefType) else None


def _tensor_for(op: OperationState, buffer: Type) -> Type:
    op.note_feature(BUFFER_TYPE_ALONE)
    tensor = _implied_tensor(buffer)
    if tensor is None:
        raise op.error(f"expected a memref type, or 'to' after '{buffer}'")
    return tensor


@RELEASES.reads(ToTensor)
def to_implied_tensor(op: OperationState, source: Token, restrict: object, writable: object, buffer: Type) -> None:
    op.set(restrict=bool(restrict), writable=bool(writable))
    op.add_operand(source, buffer)
    op.result_types = [_tensor_for(op, buffer)]


@RELEASES.reads(ToBuffer, name="bufferization.to_memref")
def from_implied_tensor(op: OperationState, source: Token, read_only: object, buffer: Type) -> None:
    op.set(read_only=bool(read_only))
    op.add_operand(source, _tensor_for(op, buffer))
    op.result_types = [buffer]


@RELEASES.new_features(ToTensor, ToBuffer)
def conversion_features(op: Operation) -> Iterator[Feature]:
    yield TENSOR_AND_BUFFER_TYPES


@RELEASES.downgrades(ToTensor, ToBuffer)
def drop_tensor_type(op: ToTensor | ToBuffer, downgrade: Downgrade) -> None:
    if not downgrade.has(BUFFER_TYPE_ALONE):
        return
    tensor, buffer = (op.result, op.buffer) if isinstance(op, ToTensor) else (op.tensor, op.result)
    if tensor.type is not _implied_tensor(buffer.type):
        raise downgrade.refusal(op, TENSOR_AND_BUFFER_TYPES)
    become(op, _ToImpliedTensor if isinstance(op, ToTensor) else _FromImpliedTensor, op.operands, **op.properties)


@RELEASES.downgrades(AllocTensor)
def check_allocation(op: AllocTensor, downgrade: Downgrade) -> None:
    if op.size_hint:
        downgrade.require(op, SIZE_HINT)
    space = op.properties.get("memory_space")
    if space and not (isinstance(space, IntegerAttr) and space.type is IntegerType(64, "u")):
        downgrade.require(op, ANY_MEMORY_SPACE)


@RELEASES.generic_upgrades(AllocTensor)
def add_size_hint_group(form: Form, properties: Dictionary, attributes: Dictionary) -> Iterable[Feature]:
    if sizes := upgraded_counts(form.properties.entries.get(SEGMENT_SIZES)):
        properties[SEGMENT_SIZES] = DenseArrayAttr([*sizes.values, 0], I32)
    return ()


@RELEASES.generic_downgrades(AllocTensor)
def drop_size_hint_group(properties: Dictionary, attributes: Dictionary, release: int) -> None:
    sizes = properties[SEGMENT_SIZES]
    if not SIZE_HINT.is_in(release) and isinstance(sizes, DenseArrayAttr):
        properties[SEGMENT_SIZES] = DenseArrayAttr(sizes.values[:2], I32)
