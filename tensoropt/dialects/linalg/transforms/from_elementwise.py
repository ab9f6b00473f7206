"""Turns the elementwise ops of other dialects, on tensors, into generics."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Select
from tensoropt.dialects.arith.ops.elementwise import Elementwise
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Generic, Yield
from tensoropt.dialects.linalg.ops.structured import PARALLEL, scalar_type
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, Type
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.sizes import mixed_size

PATTERNS = PatternSet()


@PATTERNS.pattern(Elementwise, when=lambda op: any(isinstance(it, RankedTensorType) for it in op.operand_types))
def elementwise_to_generic(op: Elementwise, rewriter: Rewriter) -> Outcome:
    """f(xs : tensor) -> generic(xs) { f(ins) }, for the elementwise ops of arith and math, unless f folds."""
    while (folded := rewriter.fold(op)) is CHANGED:
        pass
    if (values := rewriter.materialize(op, folded)) is not None:
        return values
    if isinstance(op, Select) and not isinstance(op.condition.type, RankedTensorType):
        first, second = op.true_value, op.false_value
        if not all(are_equal_sizes(DimOf(first, dim), DimOf(second, dim)) for dim in first.tensor_type.dynamic_dims):
            return Skip("it chooses a whole tensor, and the two may differ in size")
    inits = [_init_for(op, type_, rewriter) for type_ in op.result_types]
    types, rank = [value.type for value in (*op.operands, *inits)], len(inits[0].shape)
    body, count = Block(map(scalar_type, types)), len(op.operands)
    body.insert(scalar := rebuild(op, body.arguments[:count], body.argument_types[count:]))
    body.insert(Yield.of(*scalar.results))
    maps = [AffineMap.projection(rank, range(rank if isinstance(it, RankedTensorType) else 0)) for it in types]
    return Generic.of(op.operands, inits, maps, [PARALLEL] * rank, Region(body))


def _init_for(op: Elementwise, type_: Type, rewriter: Rewriter) -> Value:
    """An operand of that type, or else an empty tensor."""
    assert isinstance(type_, RankedTensorType)
    tensors = [value for value in op.operands if isinstance(value.type, RankedTensorType)]
    if same := [value for value in tensors if value.type is type_]:
        return same[0]
    sizes = [
        index_value(rewriter, mixed_size(rewriter, tensors[0], dim)) if size == DYNAMIC else size
        for dim, size in enumerate(type_.shape)
    ]
    return rewriter.insert(Empty.of(sizes, type_.element, type_.encoding)).result
