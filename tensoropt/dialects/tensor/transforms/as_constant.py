"""`--rewrite-as-constant`. These are no canonicalizations, because they may add data to the module."""

from __future__ import annotations

from collections.abc import Mapping
from math import prod

from tensoropt.dialects.arith.utils.building import materialize_constant
from tensoropt.dialects.tensor.ops import Generate, Pad
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, Shape, are_compatible_shapes
from tensoropt.ir.indices import inline_constants
from tensoropt.ir.traits import ConstantLike, is_removable
from tensoropt.rewrite.control import Control, OpOperand, always, controlled, only_use
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, PatternSet, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.reassociation import MAX_SIZE
from tensoropt.shapes.slices import static_entries

_MAX_NEW_BYTES = 2**26  # Of padding, in a constant that is no splat.


def _yielded_number(body: Block) -> Attribute | Skip:
    """The constant that a body gives at every position, if that is all it does."""
    value = body.terminator.operands[0].constant
    if not isinstance(value, IntegerAttr | FloatAttr | ArrayAttr):
        return Skip("it does not yield a constant number")
    effectful = next((op for op in body if not op.is_terminator and not is_removable(op)), None)
    return Skip("the op on {} has an effect", effectful) if effectful else value


def generate_as_constant(op: Generate, rewriter: Rewriter) -> Outcome:
    """generate { yield c } -> dense<c>, for a static shape."""
    type_ = op.result.tensor_type
    if not type_.is_static:
        return Skip("a size is dynamic")
    value = _yielded_number(op.body.entry)
    return value if isinstance(value, Skip) else materialize_constant(DenseElementsAttr.splat(value, type_), type_)


@controlled(Pad, fed_by=ConstantLike)
def pad_as_constant(op: Pad, rewriter: Rewriter, control: Control) -> Outcome:
    """pad(dense<[a, b]>, low 1, c) -> dense<[c, a, b]>, for constant amounts."""
    source, type_ = op.source.constant, op.result.tensor_type
    if not isinstance(source, DenseElementsAttr):
        return None
    if op.nofold:
        return Skip("it is marked nofold")
    padding = _yielded_number(op.region.entry)
    if isinstance(padding, Skip):
        return padding
    if isinstance(padding, ArrayAttr):  # As in mlir-opt.
        return Skip("the elements are complex")
    low, high = static_entries(inline_constants(op.mixed_low)), static_entries(inline_constants(op.mixed_high))
    if DYNAMIC in low + high:
        return Skip("an amount is not constant")
    shape = tuple(map(sum, zip(low, op.source.shape, high, strict=True)))
    if op.may_crop or max(shape, default=0) > MAX_SIZE or not are_compatible_shapes(shape, type_.shape):
        return Skip("an amount is negative, or does not fit the result's type")
    if objection := control(OpOperand(op, 0)):
        return objection

    padded = type_.with_shape(shape)
    background = DenseElementsAttr.splat(padding, padded)
    if source.data == background.data or not source.type.element_count:
        value = background
    elif (padded.element_count - len(source.data) // len(background.data)) * len(background.data) > _MAX_NEW_BYTES:
        return Skip(f"the constant would grow by more than {_MAX_NEW_BYTES >> 20} MiB")
    else:
        value = DenseElementsAttr(_padded_data(source, background.data, low, high), padded)
    constant = materialize_constant(value, padded)
    return constant and cast_to(type_, rewriter.insert(constant).results[0], rewriter)


def _padded_data(source: DenseElementsAttr, padding: bytes, low: Shape, high: Shape) -> bytes:
    """From the innermost dim out. At each, `padding` is as long as one step along it."""
    shape = source.type.shape
    data = source.data * prod(shape) if source.is_splat else source.data
    for extent, before, after in reversed([*zip(shape, low, high, strict=True)]):
        if before or after:
            span = extent * len(padding)
            rows = [data[start : start + span] for start in range(0, len(data), span)]
            data = padding * before + (padding * (after + before)).join(rows) + padding * after
        padding *= before + extent + after
    return data


_GENERATES = Rewrite(generate_as_constant, Generate)
_UNSHARED = OrderedPatterns(_GENERATES, pad_as_constant.under(only_use))
_AGGRESSIVE = OrderedPatterns(_GENERATES, pad_as_constant.under(always))


def patterns(options: Mapping[str, object]) -> PatternSet:
    return _AGGRESSIVE if options["aggressive"] else _UNSHARED
