"""Folds a scale or a shift of each output channel, as in a batch norm, into the weights and bias before it."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import AddF, DivF, MulF, SubF
from tensoropt.dialects.linalg.ops import Broadcast, Contraction, Convolution, Fill, Generic, Structured
from tensoropt.dialects.linalg.ops.structured import PARALLEL
from tensoropt.dialects.linalg.transforms.weights import can_compute, known
from tensoropt.dialects.linalg.utils.cost import element_count
from tensoropt.dialects.linalg.utils.operands import rearrangement
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


def _multiplies_and_adds(op: Structured) -> bool:
    """With no casts. A pooling op is a `Convolution` too."""
    return [type(it) for it in op.body][:-1] == [MulF, AddF] and len(op.inputs) == 2 and not op.needs_generic_form()


def _varying_loops(op: Generic, number: int) -> set[int]:
    """Those on which the elements of the other inputs depend."""
    maps = [it for other, it in enumerate(op.indexing_maps[:-1]) if other != number]
    loops = {it.position for map_ in maps for it in map_.used_inputs if isinstance(it, DimExpr)}
    return {loop for loop in loops if op.loop_sizes[loop] != 1}


def _bias(init: Value, channel: int) -> Value | None:
    """The scalar, or the vector with an element for each channel, that an init repeats."""
    if fill := init.producer(Fill):
        return fill.value if fill.value.type is init.tensor_type.element else None
    op = init.producer(Broadcast) or init.producer(Generic)
    read = op and rearrangement(op)
    return op.inputs[0] if op and read and read.projected_dims == (channel,) else None


def _applied(op: Generic, number: int, channel: int, value: Value, shape: Shape, dim: int, rewriter: Rewriter) -> Value:
    """What the op gives with `value` as that input. It is a scalar or has this shape, whose `dim` is the channel."""
    rank = len(shape)
    loops = AffineMap(rank, 0, [DimExpr(dim) if loop == channel else 0 for loop in range(len(op.iterator_types))])
    inputs, maps = [*op.inputs], [it.compose(loops) for it in op.indexing_maps[:-1]]
    is_scalar = value.type is op.result.tensor_type.element
    inputs[number], maps[number] = value, AffineMap.projection(rank, range(0 if is_scalar else rank))
    init = rewriter.insert(Empty.of(shape, op.result.tensor_type.element)).result
    region = Cloner().region(op.region)
    return rewriter.insert(
        Generic.of(inputs, [init], [*maps, AffineMap.identity(rank)], [PARALLEL] * rank, region)
    ).result


@PATTERNS.pattern(
    Generic, fed_by=(Contraction, Convolution), when=lambda op: len(op.results) == 1, changes_rounding=True
)
def channel_affine_into_weights(op: Generic, rewriter: Rewriter) -> Outcome:
    """conv(x, w, b) * s -> conv(x, w * s, b * s), and conv(x, w, b) + t -> conv(x, w, b + t); also for a matmul."""
    step, body = op.body.first, op.body
    number = next((at for at, it in enumerate(op.inputs) if isinstance(it.op, Contraction | Convolution)), None)
    if number is None or not isinstance(step, AddF | SubF | MulF | DivF) or step.next is not body.last:
        return None
    producer, element = op.inputs[number].op, body.arguments[number]
    assert isinstance(producer, Structured)
    if not (
        _multiplies_and_adds(producer)
        and element.has_one_use
        and step in element.users
        and not body.arguments[-1].users
    ):
        return None
    if body.terminator.operands[0].op is not step or (isinstance(step, SubF | DivF) and step.lhs is not element):
        return None
    if not (
        op.indexing_maps[number].is_identity
        and op.indexing_maps[-1].is_identity
        and op.result.type is producer.result.type
    ):
        return None
    others = [it for it in (*op.inputs, *step.operands) if it is not producer.result and it.block is not body]
    if not all(known(it, rewriter) for it in others) or producer.block is not op.block:
        return None
    if not producer.result.has_one_use:
        return Skip("the op on {} has other users", producer)

    weights, varying = producer.inputs[1], _varying_loops(op, number)
    read, written = producer.indexing_maps[1].results, producer.indexing_maps[2].results
    channels = [dim for dim, loop in enumerate(written) if loop in read and varying <= {dim}]
    if not channels or op.result.shape[channel := channels[-1]] == DYNAMIC:
        return Skip("its factor or term is not the same for a whole channel of the op on {}", producer)
    scales, bias = isinstance(step, MulF | DivF), _bias(producer.outputs[0], channel)
    if bias is None or not known(bias, rewriter) or (scales and not (weights.has_one_use and known(weights, rewriter))):
        return Skip("the weights or the bias of the op on {} are shared, or not known until it runs", producer)
    if not can_compute(op, rewriter):
        return None

    rewriter.remark(f"{element_count(op.loop_sizes):,} runs of `{step.name}` fewer")
    if scales:
        weights = _applied(op, number, channel, weights, weights.shape, read.index(written[channel]), rewriter)
    bias = _applied(op, number, channel, bias, (op.result.shape[channel],), 0, rewriter)
    added = [dim for dim in range(len(written)) if dim != channel]
    init = rewriter.insert(Broadcast.of(bias, op.outputs[0], added)).result
    return rebuild(producer, [producer.inputs[0], weights, init], regions=map(Cloner().region, producer.regions))
