"""The bufferization dialect in old releases."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.bufferization.ops import ACCESS_FLAGS, AllocTensor, ToBuffer, ToTensor
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import (
    IntegerType,
    MemRefType,
    RankedTensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
)
from tensoropt.ir.operation import Operation
from tensoropt.syntax import releases
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become, retired
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.state import OperationState

RELEASES = ReleaseSyntax("bufferization")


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
    op.note_feature(releases.BUFFER_TYPE_ALONE)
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
    yield releases.TENSOR_AND_BUFFER_TYPES


@RELEASES.downgrades(ToTensor, ToBuffer)
def drop_tensor_type(op: ToTensor | ToBuffer, downgrade: Downgrade) -> None:
    if not downgrade.has(releases.BUFFER_TYPE_ALONE):
        return
    tensor, buffer = (op.result, op.buffer) if isinstance(op, ToTensor) else (op.tensor, op.result)
    if tensor.type is not _implied_tensor(buffer.type):
        raise downgrade.refusal(op, releases.TENSOR_AND_BUFFER_TYPES)
    become(op, _ToImpliedTensor if isinstance(op, ToTensor) else _FromImpliedTensor, op.operands, **op.properties)


@RELEASES.downgrades(AllocTensor)
def check_allocation(op: AllocTensor, downgrade: Downgrade) -> None:
    if op.size_hint:
        downgrade.require(op, releases.SIZE_HINT)
    space = op.properties.get("memory_space")
    if space and not (isinstance(space, IntegerAttr) and space.type is IntegerType(64, "u")):
        downgrade.require(op, releases.ANY_MEMORY_SPACE)
