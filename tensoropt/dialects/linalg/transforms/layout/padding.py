"""Pads the operands of one structured op, so that its loops get static sizes, or sizes that are multiples."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.transforms.layout.neutral_padding import (
    Paddings,
    judge_paddings,
    neutral_paddings,
    padding_op,
)
from tensoropt.dialects.tensor.ops import ExtractSlice, Pad
from tensoropt.dialects.tensor.utils.building import cast_to, pad_high
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds, nearest_upper_bound
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.sizes import mixed_size, mixed_sizes, reify_result_shapes
from tensoropt.shapes.arithmetic import D0, D1, S0
from tensoropt.shapes.loops import bounds_fault, is_increasing_sum, loop_sizes, loop_sources
from tensoropt.shapes.slices import Slice

CopyBack = Callable[[Value, Value], Operation]  # Makes an op that copies a result into its old destination.


class PadOptions(NamedTuple):
    multiples: Mapping[int, int]  # For each loop to pad, of what its size becomes a multiple.
    values: Sequence[Attribute] = ()  # For each operand. If there are none, neutral ones are chosen.
    nofold: Collection[int] = ()  # The operands that get a pad, and keep it, even if it adds nothing.
    keeps_dynamic_sizes: bool = False  # Whether they are rounded up at run time, instead of replaced by their bounds.
    copy_back: CopyBack | None = None


class _Plan(NamedTuple):
    """Each mapping goes by the number of the operand."""

    shapes: Mapping[int, Shape]  # Of those that are padded.
    paddings: Paddings
    reused: Mapping[int, Value]  # Padded tensors of which operands are slices, and which need no new pad.
    keeps_zero_signs: bool


class PaddedOp(NamedTuple):
    op: Structured
    pads: Sequence[Pad]
    copies: Sequence[Operation]


def pad_structured(op: Structured, rewriter: Rewriter, options: PadOptions) -> PaddedOp | Skip:
    """op(a, b) -> extract_slice(op(pad(a), pad(b)))"""
    plan = _plan(op, options)
    if isinstance(plan, Skip):
        return plan
    rewriter.changes_rounding = not plan.keeps_zero_signs
    sizes = [
        mixed_sizes(rewriter, it) if shape and options.keeps_dynamic_sizes else []
        for it, shape in zip(op.operands, op.shapes, strict=True)
    ]
    operands = list(op.operands)
    for number, shape in plan.shapes.items():
        operand = operands[number]
        padding = rewriter.insert(padding_op(plan.paddings[number], op.scalar_types[number])).results[0]
        if number in plan.reused:
            operands[number] = plan.reused[number]
            continue
        high: list[Index] = [0] * len(shape)
        if shape != operand.shape or _has_dynamic_padding(op, number, options):
            new_sizes: list[Index] = list(shape)
            for dim, expr in enumerate(op.indexing_maps[number].results):
                if shape[dim] == DYNAMIC and (multiple := _multiple_of(expr, options)):
                    new_sizes[dim] = apply_folded(rewriter, S0.ceildiv(multiple) * multiple, [sizes[number][dim]])
                elif shape[dim] == DYNAMIC:
                    new_sizes[dim] = mixed_size(rewriter, operand, dim)
            for dim, size in enumerate(new_sizes):
                high[dim] = apply_folded(rewriter, D0 - D1, [size, mixed_size(rewriter, operand, dim)])
        operands[number] = pad_high(operand, high, shape, padding, rewriter, nofold=number in options.nofold)

    result_sizes = reify_result_shapes(op, rewriter) or []
    padded = rewriter.insert(rebuild(op, operands))
    results = [
        cast_to(old.type, extract_part(new, Slice.of([0] * len(its), its), rewriter), rewriter)
        for old, new, its in zip(op.results, padded.results, result_sizes, strict=True)
    ]
    copies = [rewriter.insert(it) for it in map(options.copy_back, results, op.outputs)] if options.copy_back else []
    rewriter.replace(op, [it.results[0] for it in copies] or results)
    return PaddedOp(padded, [it.op for it in operands if isinstance(it.op, Pad)], copies)


def _plan(op: Structured, options: PadOptions) -> _Plan | Skip:
    if op.has_buffers:
        return Skip("it is not on tensors")
    shapes = _padded_shapes(op, options)
    if isinstance(shapes, Skip):
        return shapes
    padded = [
        number
        for number, (old, new) in enumerate(zip(op.shapes, shapes, strict=True))
        if op.operands[number].type is not op.scalar_types[number]
        and (old != new or number in options.nofold or _has_dynamic_padding(op, number, options))
    ]
    extended = [loop for loop in range(len(op.iterator_types)) if _may_grow(op, loop, shapes, options)]
    if options.values and (lacking := [number for number in padded if number >= len(options.values)]):
        return Skip(f"operand {lacking[0]} has no padding value")
    paddings = (
        {it: options.values[it] for it in padded}
        if options.values
        else neutral_paddings(op, padded, extended, keeps_zero_signs=False)
    )
    if isinstance(paddings, Skip):
        return paddings
    verdict = judge_paddings(op, paddings, extended)
    if isinstance(verdict, Skip):
        return verdict

    reused, known = {}, dict(paddings)
    for number in padded:
        if (whole := _already_padded(op.operands[number], shapes[number], paddings[number])) is not None:
            # Ops that have run on it since may have left anything in its padding.
            remaining = {it: value for it, value in known.items() if it != number or whole.producer(Pad)}
            if judge_paddings(op, remaining, extended) == verdict:
                reused[number], known = whole, remaining
    return _Plan({it: shapes[it] for it in padded}, paddings, reused, verdict.keeps_zero_signs)


def _multiple_of(expr: AffineExpr, options: PadOptions) -> int | None:
    """For a dim that this indexes, if it is padded. As in mlir-opt, the last of its loops decides."""
    multiples = [multiple for loop, multiple in options.multiples.items() if DimExpr(loop) in expr.walk()]
    return multiples[-1] if multiples else None


def _has_dynamic_padding(op: Structured, number: int, options: PadOptions) -> bool:
    dims = zip(op.indexing_maps[number].results, op.shapes[number], strict=True)
    return any(size == DYNAMIC and _multiple_of(expr, options) for expr, size in dims)


def _padded_shapes(op: Structured, options: PadOptions) -> list[Shape] | Skip:
    maps = op.indexing_maps
    shapes = [list(shape) for shape in op.shapes]
    padded = [
        (number, dim, expr, multiple)
        for number, map_ in enumerate(maps)
        for dim, expr in enumerate(map_.results)
        if (multiple := _multiple_of(expr, options))
    ]
    tightest: dict[AffineExpr, int] = {}  # The dims of one loop are equal, so the least of their bounds holds for all.
    for number, dim, expr, multiple in padded:
        if shapes[number][dim] != DYNAMIC or not options.keeps_dynamic_sizes:
            bound = nearest_upper_bound(DimOf(op.operands[number], dim))
            if bound is None:
                return Skip(f"dim {dim} of operand {number} has no constant bound")
            size = shapes[number][dim] = max(-(-bound // multiple) * multiple, 0)
            tightest[expr] = min(size, tightest.get(expr, size))
    for number, dim, expr, _ in padded:
        if isinstance(expr, DimExpr) and shapes[number][dim] != DYNAMIC:
            shapes[number][dim] = tightest[expr]

    # A dim that several loops index together, as a convolution's window does, must hold all that they now reach.
    new_shapes = [*map(tuple, shapes)]
    sizes = loop_sizes(maps, tuple(new_shapes))
    for number, dim, expr, multiple in padded:
        loops = expr.dim_positions()
        if not isinstance(expr, DimExpr) and any(_may_grow(op, it, new_shapes, options) for it in loops):
            if not is_increasing_sum(expr) or DYNAMIC in (shapes[number][dim], *[sizes[it] for it in loops]):
                return Skip(f"it is not known how far the padded loops reach along dim {dim} of operand {number}")
            last = expr.evaluate([size - 1 for size in sizes], []) or 0
            shapes[number][dim] = max(shapes[number][dim], (last // multiple + 1) * multiple)
    new_shapes = [*map(tuple, shapes)]
    fault = bounds_fault(maps, tuple(new_shapes))
    return Skip(f"the padded op would not verify: {fault}") if fault else new_shapes


def _may_grow(op: Structured, loop: int, shapes: Sequence[Shape], options: PadOptions) -> bool:
    if loop not in options.multiples:
        return False
    number, dim = loop_sources(op.indexing_maps)[loop]
    old, new = DimOf(op.operands[number], dim), shapes[number][dim]
    return not (Bounds().is_multiple(old, options.multiples[loop]) if new == DYNAMIC else Bounds().is_at_most(new, old))


def _already_padded(operand: Value, shape: Shape, padding: Attribute) -> Value | None:
    """What the operand is a slice of, if that is such a padding of a slice of its sizes, or was before linalg ops."""
    part = operand.producer(ExtractSlice)
    if part is None or part.source.shape != shape or part.slice.dropped or DYNAMIC in shape:
        return None
    origin = part.source
    while (producer := origin.producer(Structured)) is not None:
        origin = producer.tied_init(origin)
    pad = origin.producer(Pad)
    if pad is None or not pad.has_zero_low or pad.padding_value is None or pad.padding_value.constant is not padding:
        return None
    inner = pad.source.producer(ExtractSlice)
    if inner is None or inner.slice.dropped or not (part.slice.has_zero_offsets and part.slice.has_unit_strides):
        return None
    return part.source if all(map(are_equal_sizes, part.slice.sizes, inner.slice.sizes)) else None
