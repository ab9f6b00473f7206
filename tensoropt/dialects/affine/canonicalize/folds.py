"""Folds of the affine dialect's ops."""

from __future__ import annotations

from functools import cache

from tensoropt.dialects.affine.ops import Apply, BasisOp, DelinearizeIndex, Extremum, LinearizeIndex, MapOp
from tensoropt.dialects.affine.utils.operands import Application
from tensoropt.dialects.ub.ops import POISON
from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.indices import inline_constants, split_mixed
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Skip, fold


@fold(Apply, when=lambda op: isinstance(op.map.results[0], DimExpr | SymbolExpr))
def apply_of_one_input(op: Apply) -> Folded:
    """apply(d0)(x) -> x, and the same for a symbol."""
    return Application(op.map, op.operands).operand_named(op.map.results[0])


@fold(Apply)
def apply_of_constants(op: Apply) -> Folded:
    """apply(f)(constants) -> the constant, or poison if it divides by zero."""
    return _fold_apply(op.map, _constant_inputs(op))


def _constant_inputs(op: MapOp) -> tuple[int | None, ...]:
    return tuple([operand.constant_int for operand in op.operands])


@cache
def _fold_apply(map_: AffineMap, inputs: tuple[int | None, ...]) -> Attribute | None:
    try:
        value = map_.results[0].evaluate(inputs[: map_.dim_count], inputs[map_.dim_count :])
    except ZeroDivisionError:
        return POISON
    return None if value is None else IntegerAttr(value, INDEX)


@fold(Extremum)
def extremum_of_constants(op: Extremum) -> Folded:
    """min(f, g)(constants) -> the constant, and the same for max. If only f is constant, min(constant, g)."""
    map_ = _with_constant_results(op.map, _constant_inputs(op))
    constants = [result.value for result in map_.results if isinstance(result, ConstantExpr)]
    if len(constants) == len(map_.results):
        return IntegerAttr(min(constants) if op.is_least else max(constants), INDEX)
    if map_ is op.map:
        return None
    op.update(map=map_)
    return CHANGED


@cache
def _with_constant_results(map_: AffineMap, inputs: tuple[int | None, ...]) -> AffineMap:
    pairs = zip(map_.results, map_.evaluate(inputs), strict=True)
    return map_.with_results([result if value is None else value for result, value in pairs])


# mlir-opt folds this only beside exactly one symbol, and leaves other maps of one result to a pattern.
@fold(Extremum, when=lambda op: op.map.symbol_count == 1 and op.map.results == (DimExpr(0),))
def extremum_of_first_dim(op: Extremum) -> Folded:
    """min(d0)(x)[y] -> x, and the same for max."""
    return op.operands[0]


@fold(BasisOp, fed_by=ConstantLike, when=lambda op: DYNAMIC in op.static_basis)
def make_basis_static(op: BasisOp) -> Folded:
    """basis(..., constant c, ...) -> basis(..., c, ...), for a c that the op allows there."""
    least = 1 if isinstance(op, DelinearizeIndex) else DYNAMIC + 1
    static, dynamic = split_mixed(inline_constants(op.basis, least))
    if static == op.static_basis:
        return None
    op.update(static_basis=static, dynamic_basis=dynamic)
    return CHANGED


@fold(BasisOp, when=lambda op: op.component_count == 1)
def index_of_one_component(op: BasisOp) -> Folded:
    """delinearize(x) into one result -> x, and linearize([x]) -> x."""
    return op.operands[0]


@fold(DelinearizeIndex, fed_by=ConstantLike, when=lambda op: op.results)
def delinearize_of_constant(op: DelinearizeIndex) -> Folded:
    """delinearize(c) into (a, b) -> c floordiv b, c mod b"""
    rest = op.linear_index.constant_int
    if rest is None:
        return None
    if op.dynamic_basis:
        return Skip("the basis is not static and positive")
    components = []
    for size in reversed(op.static_basis[op.has_outer_bound :]):
        rest, component = divmod(rest, size)
        components.append(component)
    return [IntegerAttr(component, INDEX) for component in (rest, *reversed(components))]


@fold(LinearizeIndex, when=lambda op: not op.dynamic_basis)
def linearize_of_constants(op: LinearizeIndex) -> Folded:
    """linearize([c, d]) by (a, b) -> c * b + d"""
    total = 0
    for component, size in zip(op.multi_index, (1,) * (not op.has_outer_bound) + op.static_basis, strict=True):
        value = component.constant_int
        if value is None:
            return None
        total = total * size + value
    return IntegerAttr(total, INDEX)
