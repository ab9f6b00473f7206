"""Simplifies `vector.insert`, and chains of them."""

from __future__ import annotations

from tensoropt.dialects.vector.ops import Broadcast, FromElements, Insert, ToElements
from tensoropt.dialects.vector.ops.constraints import MOST_ELEMENTS, POISON_INDEX, UNIT_DIM, dims_of, vector_type
from tensoropt.dialects.vector.utils.elements import (
    common_splat_source,
    dense_constant,
    is_too_large_to_copy,
    linear_position,
    overwritten,
)
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import VectorType
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


def _has_known_place(op: Insert) -> bool:
    is_static = not op.dynamic_position and POISON_INDEX not in op.static_position
    return is_static and op.is_exact and not vector_type(op.dest).scalable_dims


def _written(op: Insert) -> range:
    """The linear positions."""
    start, part = linear_position(op.static_position, op.dest.shape), op.value_to_store.type
    return range(start, start + (part.element_count if isinstance(part, VectorType) else 1))


@fold(Insert, when=lambda op: op.value_to_store.type is op.result.type)
def insert_of_whole_vector(op: Insert) -> Folded:
    """insert(y, x)[] -> y"""
    return op.value_to_store


@fold(Insert, fed_by=Insert)
def insert_over_insert(op: Insert) -> Folded:
    """insert(z, insert(y, x)[i])[i] -> insert(z, x)[i]"""
    earlier = op.dest.producer(Insert)
    if earlier is None or earlier.position != op.position:
        return None
    op.update(dest=earlier.dest)
    return CHANGED


@fold(Insert, fed_by=ConstantLike, when=_has_known_place)
def insert_into_vector_constant(op: Insert) -> Folded:
    """insert(constant, constant) -> constant"""
    part, whole = op.value_to_store.constant, dense_constant(op.dest)
    if isinstance(part, IntegerAttr | FloatAttr):
        part = DenseElementsAttr.splat(part, VectorType((), part.type))
    if whole is None or not isinstance(part, DenseElementsAttr):
        return None
    if is_too_large_to_copy(op.result):
        return Skip("the new constant would be large")
    return overwritten(whole, _written(op), part)


@canonicalization(Insert, when=lambda op: op.is_exact and isinstance(op.value_to_store.type, VectorType))
def insert_as_broadcast(op: Insert, rewriter: Rewriter) -> Outcome:
    """insert(y, x)[0] -> broadcast(y), where y replaces all of x"""
    if set(dims_of(op.dest.type)[: len(op.static_position)]) - {UNIT_DIM}:
        return None
    return Broadcast.of(op.value_to_store, op.result.type)


@canonicalization(Insert, fed_by=Broadcast)
def insert_of_same_splat(op: Insert, rewriter: Rewriter) -> Outcome:
    """insert(broadcast(a), broadcast(a)) -> broadcast(a), for a scalar"""
    scalar = common_splat_source(op.value_to_store, op.dest)
    return scalar and Broadcast.of(scalar, op.result.type)


@canonicalization(Insert, when=_has_known_place)
def inserts_of_all_elements(op: Insert, rewriter: Rewriter) -> Outcome:
    """insert(b, insert(a, x)[0])[1] -> from_elements(a, b), where nothing of x remains"""
    if any(isinstance(user, Insert) and user.dest is op.result for user in op.result.users):
        return None
    chain = [op]
    while earlier := chain[-1].dest.producer(Insert):
        if not _has_known_place(earlier) or not earlier.result.has_one_use:
            return Skip("the insert at {} has another use, or no static position", earlier)
        chain.append(earlier)
    count = vector_type(op.result).element_count
    if sum(len(_written(insert)) for insert in chain) < count or count > MOST_ELEMENTS:
        return None
    written: set[int] = set()
    for length, insert in enumerate(chain, 1):
        written.update(_written(insert))
        if len(written) == count:
            return _from_inserted(chain[:length], rewriter)
    return None


def _from_inserted(chain: list[Insert], rewriter: Rewriter) -> FromElements:
    """The last insert comes first."""
    elements: dict[int, Value] = {}
    for insert in reversed(chain):
        part = insert.value_to_store
        scalars = rewriter.insert(ToElements.of(part)).results if isinstance(part.type, VectorType) else [part]
        elements.update(zip(_written(insert), scalars, strict=True))
    return FromElements.of([elements[position] for position in range(len(elements))], chain[0].result.type)
