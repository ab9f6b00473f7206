"""`--linalg-block-pack-matmul`: a matrix product becomes one over blocks."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import wraps
from typing import Any, NamedTuple

from tensoropt.dialects.affine.utils.building import apply_folded, max_folded
from tensoropt.dialects.linalg.ops import BatchMatmul, Generic, Matmul, Structured
from tensoropt.dialects.linalg.ops.contractions import multiplies_and_adds
from tensoropt.dialects.linalg.ops.named import decode_maps
from tensoropt.dialects.linalg.transforms.layout.loops import move_body_to_generic
from tensoropt.dialects.linalg.transforms.layout.packing import pack_structured, plan_packing, transpose_pack
from tensoropt.dialects.linalg.utils.operands import mixed_loop_sizes
from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index
from tensoropt.rewrite.patterns import CHANGED, OrderedPatterns, Outcome, PatternSet, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.arithmetic import D0
from tensoropt.shapes.packing import inverse

_GENERIC_MAPS = [decode_maps(f"mnk: {inputs} mn") for inputs in ("mk kn", "km kn", "mk nk")]


class BlockOptions(NamedTuple):
    """Each tuple has an entry for m, n and k."""

    factors: tuple[int, ...] = ()
    allow_padding: bool = True
    padded_multiples: tuple[int, ...] = (0, 0, 0)  # Unless it is 0, the one block is the size rounded up to this.
    order: tuple[int, ...] = (0, 1, 2)  # The place of each loop.
    lhs_transposes: tuple[bool, bool] = False, False  # Of the outer dims, and of those in a block.
    rhs_transposes: tuple[bool, bool] = True, True

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> BlockOptions:
        def numbers(name: str, pattern: str, expected: str) -> tuple[int, ...]:
            if (words := options[name]) and (len(words) != 3 or not all(re.fullmatch(pattern, it) for it in words)):
                raise MlirError(f"invalid value '{','.join(words)}' for pass option '{name}': expected {expected}")
            return tuple(map(int, words))

        order = numbers("mnk-order", "[012]", "0, 1 and 2 in some order") or (0, 1, 2)
        if len(set(order)) < 3:
            raise MlirError("pass option 'mnk-order' gives two loops one place")
        lhs, rhs = [
            (options[f"{side}-transpose-outer-blocks"], options[f"{side}-transpose-inner-blocks"])
            for side in ("lhs", "rhs")
        ]
        factors = numbers("block-factors", "[1-9][0-9]{0,8}", "three positive integers")
        multiples = numbers("mnk-padded-multiples", "[0-9]{1,9}", "three integers, none negative")
        return cls(factors, options["allow-padding"], multiples or (0, 0, 0), order, lhs, rhs)


def _is_product(op: Structured) -> bool:
    """As far as its form says."""
    if isinstance(op, Generic):
        return op.indexing_maps in _GENERIC_MAPS and op.iterator_types == ("parallel", "parallel", "reduction")
    return isinstance(op, Matmul | BatchMatmul)


def block_pack_matmul(op: Structured, rewriter: Rewriter, options: BlockOptions) -> Outcome:
    """matmul(a, b, c) -> unpack(generic(pack(a), pack(b), pack(c))), on blocks of mb x kb, nb x kb and mb x nb."""
    if not options.factors or op.has_buffers:
        return None
    if isinstance(op, Generic) and (len(op.inputs) != 2 or not multiplies_and_adds(op.body)):
        return Skip("its body does not multiply and add")
    if not _has_plain_maps(op):
        return Skip("its indexing maps broadcast an operand, or transpose a batched one")
    first = len(op.iterator_types) - 3
    sizes = op.loop_sizes[first:]
    if not options.allow_padding and any(
        it == DYNAMIC or it % by for it, by in zip(sizes, options.factors, strict=True)
    ):
        return Skip("a block may be partial, and padding is not allowed")
    blocks = [*map(_static_block, sizes, options.factors, options.padded_multiples)]
    plan = plan_packing(op, dict(enumerate(blocks, first)))
    if isinstance(plan, Skip):
        return plan
    tiles: dict[int, Index] = dict(enumerate(blocks, first))
    loop_sizes = mixed_loop_sizes(op, rewriter) if DYNAMIC in blocks else []
    for loop in sorted(tiles, key=lambda it: options.order[it - first]):
        if tiles[loop] == DYNAMIC:
            multiple = options.padded_multiples[loop - first]
            rounded = apply_folded(rewriter, D0.ceildiv(multiple) * multiple, [loop_sizes[loop]])
            tiles[loop] = max_folded(rewriter, [D0, ConstantExpr(multiple)], [rounded])  # A tile of 0 is undefined.
    places = [*range(first), *[first + place for place in options.order]]
    op = _interchanged(op, places, rewriter)
    generic = pack_structured(op, rewriter, {places[loop]: tile for loop, tile in tiles.items()}, plan).generic
    _orient(generic, 0, places[first], options.lhs_transposes, rewriter)
    _orient(generic, 1, places[first + 2], options.rhs_transposes, rewriter)
    return CHANGED


def block_patterns(options: Mapping[str, Any]) -> PatternSet:
    """Under the options of the pass."""
    parsed = BlockOptions.parse(options)

    @wraps(block_pack_matmul)
    def pattern(op: Structured, rewriter: Rewriter) -> Outcome:
        return block_pack_matmul(op, rewriter, parsed)

    return OrderedPatterns(Rewrite(pattern, (Matmul, BatchMatmul, Generic), when=_is_product))


def _has_plain_maps(op: Structured) -> bool:
    if isinstance(op, BatchMatmul):
        return op.indexing_maps == op.default_maps
    return [sorted(it.projected_dims or ()) for it in op.indexing_maps] == [[0, 2], [1, 2], [0, 1]]


def _static_block(size: int, factor: int, multiple: int) -> int:
    if not multiple:
        return factor
    return DYNAMIC if size == DYNAMIC else max(-(-size // multiple), 1) * multiple


def _interchanged(op: Structured, places: list[int], rewriter: Rewriter) -> Structured:
    """Replaces the op by one that has each loop at that place."""
    if places == sorted(places):
        return op
    renaming = AffineMap.projection(len(places), places)
    maps = tuple([map_.compose(renaming) for map_ in op.indexing_maps])
    new = move_body_to_generic(op, op.operands, maps, [op.iterator_types[it] for it in inverse(places)], rewriter)
    rewriter.replace(op, new.results)
    rewriter.before(new)
    return new


def _orient(op: Generic, number: int, rows: int, transposes: tuple[bool, bool], rewriter: Rewriter) -> None:
    """Puts the loop over an input's rows first among its outer dims and in its blocks, or else last."""
    exprs = op.indexing_maps[number].results
    permutation = list(range(len(exprs)))
    row_loops = DimExpr(rows), DimExpr(rows + 3)
    for start, loop, is_transposed in zip((len(exprs) - 4, len(exprs) - 2), row_loops, transposes, strict=True):
        if (exprs[start] is loop) == is_transposed:
            permutation[start : start + 2] = start + 1, start
    transpose_pack(op, number, permutation, rewriter)
