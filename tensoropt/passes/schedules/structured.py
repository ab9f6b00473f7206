"""What the ops do that give one linalg op another form, padded operands or another layout."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat

from tensoropt.dialects.arith.utils.building import materialize_constant
from tensoropt.dialects.bufferization.ops import MaterializeInDestination
from tensoropt.dialects.linalg.ops import Copy, Generic, Pack, Relayout, Structured, UnPack
from tensoropt.dialects.linalg.transforms.generalize import generalize
from tensoropt.dialects.linalg.transforms.interchange import interchange
from tensoropt.dialects.linalg.transforms.layout.lowering import lower_pack, lower_unpack
from tensoropt.dialects.linalg.transforms.layout.packing import (
    obstacle_to_transposing,
    pack_if_possible,
    transpose_pack,
)
from tensoropt.dialects.linalg.transforms.layout.padding import CopyBack, PadOptions, pad_structured
from tensoropt.dialects.linalg.transforms.specialize import specialize
from tensoropt.dialects.linalg.utils.relayout import obstacle_to_relayout
from tensoropt.dialects.tensor.utils.building import uncast
from tensoropt.dialects.transform.ops import structured as transform
from tensoropt.dialects.transform.ops.types import is_param
from tensoropt.dialects.ub.ops import POISON
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr, StringAttr, TypedAttr
from tensoropt.ir.builtin.types import INDEX, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.failures import SilenceableFailure, failed_to_apply, with_reason
from tensoropt.passes.schedules.sizes import sizes_for_all
from tensoropt.passes.schedules.state import Results, ResultsOfOne, State, applies, applies_to_each
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.syntax.reading.fragments import read_attribute

_COPIES_BACK: dict[str, CopyBack] = {
    MaterializeInDestination.name: lambda source, dest: MaterializeInDestination.build([source, dest], [dest.type]),
    Copy.name: Copy.of,
}


def _replace(op: Operation, rewriter: Rewriter, new: Operation) -> Operation:
    rewriter.replace(op, rewriter.insert(new).results)
    return new


# Other forms.


@applies_to_each(transform.Generalize, of=Structured)
def _generalize(op: transform.Generalize, target: Structured, state: State) -> ResultsOfOne:
    return target if isinstance(target, Generic) else state.rewrite(generalize, target)


@applies_to_each(transform.Specialize, of=Structured)
def _specialize(op: transform.Specialize, target: Structured, state: State) -> ResultsOfOne:
    if not isinstance(target, Generic):
        return target
    named = specialize(target) or Skip("no named op has these loops and indexing maps")
    return named if isinstance(named, Skip) else state.rewrite(_replace, target, named)


@applies_to_each(transform.Interchange, of=Generic)
def _interchange(op: transform.Interchange, target: Generic, state: State) -> ResultsOfOne:
    order, count = op.iterator_interchange, len(target.iterator_types)
    if not order:
        return target
    if len(order) != count:
        raise SilenceableFailure(
            f'"iterator_interchange" has length ({len(order)}) '
            f"different from the number of loops in the target operation ({count})",
            op,
        )
    return state.rewrite(interchange, target, order)


# Padding.


@applies(transform.Pad)
def _pad(op: transform.Pad, state: State) -> Results:
    multiples = _pad_multiples(op, state)
    nofold = [number for number, flag in enumerate(op.nofold_flags) if flag]
    made = []
    for target in state.ops(op.target):
        if not isinstance(target, Structured):
            raise SilenceableFailure("expected LinalgOp target", op).with_note("target op", target)
        values = [_padding_value(op, *it, target) for it in zip(op.padding_values, target.scalar_types, strict=False)]
        options = PadOptions(
            multiples, values, nofold, op.use_prescribed_tensor_shapes, _COPIES_BACK.get(op.copy_back_op)
        )
        padded = state.rewrite(pad_structured, target, options)
        if isinstance(padded, Skip):
            message = with_reason("failed to pad op", state.reason(padded))
            raise SilenceableFailure(message, op).with_note("target op", target)
        made.append(padded)
    return [it.op for it in made], [pad for it in made for pad in it.pads], [copy for it in made for copy in it.copies]


def _pad_multiples(op: transform.Pad, state: State) -> dict[int, int]:
    """By loop."""
    multiples = [it if isinstance(it, int) else _constant(op, it, state) for it in op.multiples]
    if (least := min(multiples, default=1)) < 1:
        raise SilenceableFailure(f"expects positive multiples, found {least}", op)
    return dict(zip(op.padding_dimensions, multiples or repeat(1), strict=False))


def _constant(op: transform.Pad, handle: Value, state: State) -> int:
    entities = state.entities(handle)
    if is_param(handle.type):
        if len(entities) != 1 or not isinstance(entities[0], IntegerAttr):
            raise SilenceableFailure("expected a single param", op)
        return entities[0].value
    if len(entities) != 1:
        raise SilenceableFailure("requires param or handle that is mapped to 1 payload op", op)
    (producer,) = state.ops(handle)
    if producer.result_types != (INDEX,):
        raise SilenceableFailure("requires param or handle to be result of op with 1 index result", op)
    if (number := producer.results[0].constant_int) is None:
        raise SilenceableFailure("requires param or handle to be the result of a constant like op", op)
    return number


def _padding_value(op: transform.Pad, given: Attribute, type_: Type, target: Operation) -> Attribute:
    """A string is read as an attribute, whose type it need not spell."""
    if given is POISON:
        return given
    if not isinstance(given, TypedAttr):
        raise op.error("expects padding values to be typed attributes or poison")
    if isinstance(given, StringAttr):
        for text in (f"{given.value} : {type_}", given.value):
            with suppress(MlirError):
                if materialize_constant(value := read_attribute(text), type_):
                    return value
        problem = f"expects a padding that parses to '{type_}', got {given!r}"
    elif materialize_constant(given, type_):
        return given
    else:
        problem = f"expects a padding value of type '{type_}', got {given!r}"
    raise op.error(problem).with_note("when applied to this op", target)


# Packing.


@applies(transform.Pack)
def _pack(op: transform.Pack, state: State) -> Results:
    targets = state.ops(op.target)
    if not targets:
        return [[]]
    target = targets[0]
    if len(targets) != 1 or not isinstance(target, Structured):
        raise SilenceableFailure(f"requires target to map to exactly 1 LinalgOp (got {len(targets)})", op)
    count = len(target.iterator_types)
    if len(op.sizes) != count:
        message = f"requires number of packed sizes match the number of loops ({len(op.sizes)} vs {count})"
        raise SilenceableFailure(message, op)
    sizes = enumerate(sizes_for_all(op, op.sizes, None, state))
    packed = state.rewrite(pack_if_possible, target, {loop: size for loop, size in sizes if known_int(size) != 0})
    if isinstance(packed, Skip):
        raise MlirError(with_reason("data tiling failed", state.reason(packed)), op).with_note("target op", target)
    return [[packed.generic]]


@applies(transform.PackTranspose)
def _pack_transpose(op: transform.PackTranspose, state: State) -> Results:
    relayouts, targets = state.ops(op.target_pack_or_un_pack_op), state.ops(op.target_linalg_op)
    if not relayouts:
        return [], [], []
    if len(relayouts) != 1 or len(targets) != 1:
        raise SilenceableFailure(
            f"requires target to map to exactly 1 packing op and 1 packed op (got {len(relayouts)} and {len(targets)})",
            op,
        )
    (relayout,), (target,) = relayouts, targets
    if not isinstance(relayout, Relayout):
        raise SilenceableFailure("requires target to map to a linalg.pack or linalg.unpack", op)
    if not isinstance(target, Structured):
        raise SilenceableFailure("requires a LinalgOp target", op)
    pack = _pack_around(op, relayout, target)
    number, rank = target.operands.index(pack.result), pack.plain_type.rank
    outer, inner = op.outer_perm or range(rank), op.inner_perm or range(len(pack.inner_dims_pos))
    for name, order, count in ("outer_perm", outer, rank), ("inner_perm", inner, len(pack.inner_dims_pos)):
        if len(order) != count:
            raise SilenceableFailure(f"invalid {name}: {relayout}", op)
    if obstacle := obstacle_to_relayout(pack) or obstacle_to_transposing(target, number, rank):
        raise failed_to_apply(op, target, state.reason(obstacle))
    generic = state.rewrite(_with_transposed_pack, target, number, [*outer, *[rank + it for it in inner]])
    unpacks = generic.results[number - len(generic.inputs)].users if isinstance(relayout, UnPack) else ()
    return [generic], [*filter(None, [uncast(generic.operands[number]).op])], [*unpacks]


def _pack_around(op: transform.PackTranspose, relayout: Relayout, target: Structured) -> Pack:
    """The pack that only the target uses: that op itself, or the one whose layout it undoes."""
    if isinstance(relayout, Pack):
        if not relayout.result.has_one_use or relayout.result not in target.operands:
            raise SilenceableFailure("not a single use by the LinalgOp target", op)
        return relayout
    if relayout.source.op is not target:
        raise SilenceableFailure("not produced by the LinalgOp target", op)
    pack = target.tied_init(relayout.source).producer(Pack)
    if pack is None or not pack.result.has_one_use:
        raise SilenceableFailure("could not find matching pack op", op)
    return pack


def _with_transposed_pack(op: Structured, rewriter: Rewriter, number: int, permutation: Sequence[int]) -> Generic:
    """op(pack(x)) -> generic(pack(x)), with the packed dims in another order"""
    generic = generalize(op, rewriter)
    transpose_pack(generic, number, permutation, rewriter)
    return generic


@applies_to_each(transform.LowerPack, of=Pack)
def _lower_pack(op: transform.LowerPack, target: Pack, state: State) -> ResultsOfOne:
    if obstacle := obstacle_to_relayout(target):
        raise SilenceableFailure(
            with_reason("cannot lower to pad + expand + transpose", state.reason(obstacle)), target
        )
    return state.rewrite(lower_pack, target, pad_like_as_slice=op.pad_like_as_slice)


@applies_to_each(transform.LowerUnPack, of=UnPack)
def _lower_unpack(op: transform.LowerUnPack, target: UnPack, state: State) -> ResultsOfOne:
    if obstacle := obstacle_to_relayout(target):
        message = with_reason("cannot lower to transpose + collapse + extract", state.reason(obstacle))
        raise SilenceableFailure(message, op).with_note("target payload op", target)
    return state.rewrite(lower_unpack, target, unpad_like_as_slice=op.unpad_like_as_slice)
