"""Folds and canonicalizes the affine dialect's ops on memory."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.composition import simplify_fully
from tensoropt.dialects.affine_loops.ops import Access, Load, Prefetch, Store
from tensoropt.dialects.affine_loops.ops.accesses import Dma
from tensoropt.dialects.memref.ops import Cast, GetGlobal
from tensoropt.dialects.memref.utils.casts import skip_casts
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.symbols import SymbolTable
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold((Load, Store, Prefetch, Dma), fed_by=Cast)
def affine_access_of_cast(op: Access | Dma) -> Folded:
    """load(cast(m)) -> load(m), and the same for a store, a prefetch and a DMA."""
    return skip_casts(op, stored=op.value if isinstance(op, Store) else None)


@fold(Load, fed_by=GetGlobal)
def affine_load_of_constant_global(op: Load) -> Folded:
    """load(get_global @constant, cs) -> the element at cs; of a splat, at any subscripts."""
    source, table = op.memref.producer(GetGlobal), op.ancestor(SymbolTable)
    definition = source and table and source.definition(table.lookup)
    if (
        not definition
        or not definition.constant
        or not isinstance(values := definition.initial_value, DenseElementsAttr)
    ):
        return None
    if values.is_splat:
        return values.splat_value
    position = 0
    for index, size in zip(op.map.evaluate([None] * op.map.input_count), op.memref.shape, strict=True):
        if index is None or not 0 <= index < size:
            return Skip("the subscripts are not constants within the shape")
        position = position * size + index
    return values.element(position)


@canonicalization(Access)
def simplify_subscripts(op: Access, rewriter: Rewriter) -> Outcome:
    """load(m[f(apply(g)(x))]) -> load(m[(f . g)(x)]), simplified, and the same for a store and a prefetch."""
    map_, indices = simplify_fully(op.map, op.indices)
    if map_ is op.map and indices == op.indices:
        return None
    new = type(op)(op.form, op.operands)
    new.update(map=map_, indices=indices)
    new.set_attributes(EMPTY_DICTIONARY)
    return new
