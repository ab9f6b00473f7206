"""Follows single elements into and out of tensors."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant, IndexCast
from tensoropt.dialects.tensor.ops import Cast, Extract, FromElements, Gather, Generate, Insert, Reshape, Splat
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, SparseElementsAttr
from tensoropt.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, RankedTensorType, Shape
from tensoropt.ir.operation import READS, WRITES
from tensoropt.ir.traits import ConstantLike, all_effects
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_UNKNOWN_ELEMENT = Skip("the indices are not constants within the shape")
_DYNAMIC_CONSTANT = Skip("a constant cannot have a dynamic shape")


def _splat_value(value: Value) -> Attribute | None:
    constant = value.constant
    return constant.splat_value if isinstance(constant, DenseElementsAttr) else None


def _constant_indices(op: Extract | Insert) -> list[int] | None:
    indices = [number for index in op.indices if (number := index.constant_int) is not None]
    return indices if len(indices) == len(op.indices) else None


def _row_major_position(indices: Sequence[int], shape: Shape) -> int:
    position = 0
    for index, size in zip(indices, shape, strict=True):
        position = position * size + index
    return position


@fold(Extract, fed_by=Constant)
def extract_of_constant(op: Extract) -> Attribute | Skip | None:
    """extract(constant, cs) -> the element at cs; of a splat, at any indices."""
    constant, shape = op.tensor.constant, op.tensor.shape
    if not isinstance(constant, DenseElementsAttr | SparseElementsAttr):
        return None
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        return constant.splat_value
    indices = _constant_indices(op)
    if indices is None or not all(0 <= index < size for index, size in zip(indices, shape, strict=True)):
        return _UNKNOWN_ELEMENT
    return constant.element(_row_major_position(indices, shape))


@fold(Extract, fed_by=FromElements)
def extract_of_from_elements(op: Extract) -> Folded:
    """extract(from_elements(xs), cs) -> the x at cs"""
    source = op.tensor.producer(FromElements)
    if source is None:
        return None
    indices = _constant_indices(op)
    position = -1 if indices is None else _row_major_position(indices, op.tensor.shape)
    return source.operands[position] if 0 <= position < len(source.operands) else _UNKNOWN_ELEMENT


@fold(Extract, fed_by=Insert)
def extract_of_insert(op: Extract) -> Folded:
    """extract(insert(x, t, cs), cs) -> x"""
    insert = op.tensor.producer(Insert)
    if insert is None:
        return None
    indices = _constant_indices(op)
    if indices is None or indices != _constant_indices(insert):
        return Skip("the indices are not the same constants as those of the insert at {}", insert)
    return insert.scalar


@canonicalization(Extract, fed_by=Generate)
def extract_of_generate(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(generate(body), is) -> body(is)"""
    generate = op.tensor.producer(Generate)
    if generate is None:
        return None
    # Even a read could give something else here than it did there.
    if all_effects(generate) & (READS | WRITES):
        return Skip("the body of the generate at {} touches memory", generate)
    *computation, terminator = body = generate.body.entry
    values: dict[Value, Value] = dict(zip(body.arguments, op.indices, strict=True))
    for step in computation:
        rewriter.clone(step, values)
    element = terminator.operands[0]
    return values.get(element, element)


@canonicalization(Extract, fed_by=IndexCast)
def extract_of_index_cast(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(index_cast(x), is) -> index_cast(extract(x, is))"""
    cast = op.tensor.producer(IndexCast)
    if cast is None:
        return None
    return IndexCast.of(rewriter.insert(Extract.build([cast.source, op.indices])).result, op.result.type)


@canonicalization(Extract, fed_by=Cast)
def extract_of_cast(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(cast(x), is) -> extract(x, is)"""
    cast = op.tensor.producer(Cast)
    if cast is None:
        return None
    if not isinstance(cast.source.type, RankedTensorType):
        return Skip("the source of the cast at {} is unranked", cast)
    return Extract.build([cast.source, op.indices])


def _scalar_constant(value: Value) -> Attribute | None:
    constant = value.constant
    return constant if isinstance(constant, TypedAttr | ArrayAttr) else None


@fold(Insert, fed_by=Constant)
def insert_into_equal_splat(op: Insert) -> Folded:
    """insert(c, splat constant c, is) -> the splat constant"""
    element = _splat_value(op.dest)
    if element is None:
        return None
    return (
        op.dest.constant if _scalar_constant(op.scalar) is element else Skip("the scalar may differ from the splat's")
    )


@fold(FromElements)
def from_constant_elements(op: FromElements) -> Folded:
    """from_elements(cs) -> constant"""
    type_ = op.result.tensor_type
    if not all(map(_scalar_constant, op.elements)):
        return None
    if not isinstance(type_.element, IntegerType | IndexType | FloatType | ComplexType):
        return Skip("a constant cannot have this element type")
    return DenseElementsAttr.of(filter(None, map(_scalar_constant, op.elements)), type_)


@fold(Splat, fed_by=ConstantLike)
def splat_of_constant(op: Splat) -> Folded:
    """splat(c) -> splat constant c"""
    element, type_ = op.input.constant, op.result.tensor_type
    if not isinstance(element, IntegerAttr | FloatAttr):
        return None
    return DenseElementsAttr.splat(element, type_) if type_.is_static else _DYNAMIC_CONSTANT


@fold((Gather, Reshape), fed_by=Constant, benefit=2)
def rearranged_splat_constant(op: Gather | Reshape) -> Folded:
    """gather(splat constant c) -> splat constant c, and likewise for reshape."""
    constant, type_ = op.source.constant, op.result.type
    if not isinstance(constant, DenseElementsAttr) or not constant.is_splat:
        return None
    return constant.reshaped(type_) if isinstance(type_, RankedTensorType) and type_.is_static else _DYNAMIC_CONSTANT
