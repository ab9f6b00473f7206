"""Whether padding the operands of a structured op changes its results, and finds values with which it does not."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.arith.ops import AddF, Constant, SubF
from tensoropt.dialects.bufferization.ops import MaterializeInDestination
from tensoropt.dialects.linalg.ops import Fill, Pack, Structured, UnPack
from tensoropt.dialects.linalg.transforms.layout.loops import reduced_loops
from tensoropt.dialects.tensor.ops import Cast, Empty, ExtractSlice, InsertSlice, Pad, ReassociativeReshape
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import INDEX, FloatType, IntegerType, Type
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import Commutative
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.simulation import simulate_fold
from tensoropt.rewrite.speculation import is_unsafe

Paddings = Mapping[int, Attribute]  # By the number of the operand: a constant, or poison.

_MAX_SEARCH = 64  # How many values to look at for what an accumulator starts from.
# A term that one of these has absorbed never changes the accumulator again.
_ABSORBING = (
    *(arith.AndI, arith.OrI, arith.MaxSI, arith.MaxUI, arith.MinSI, arith.MinUI),
    *(arith.MaximumF, arith.MaxNumF, arith.MinimumF, arith.MinNumF),
)


class Harmless(NamedTuple):
    """The answer of `judge_paddings`, if they change no number."""

    keeps_zero_signs: bool  # Adding +0 to -0 gives +0.


def zero_of(type_: Type) -> TypedAttr | None:
    """If `arith.constant` can give one."""
    if isinstance(type_, FloatType):
        return FloatAttr.nearest(0.0, type_)
    is_integer = type_ is INDEX or (isinstance(type_, IntegerType) and not type_.signedness)
    return IntegerAttr(0, type_) if is_integer else None


def padding_op(padding: Attribute, type_: Type) -> Operation:
    return Constant.of(padding) if isinstance(padding, TypedAttr) else Poison.of(type_)


def neutral_paddings(
    op: Structured, padded: Sequence[int], extended: Sequence[int], *, keeps_zero_signs: bool
) -> Paddings | Skip:
    """A value for each of these operands, where those loops may get more iterations. Zeros, if they do.

    Unless it `keeps_zero_signs`, a sum of -0 may become +0, as it may when it is regrouped.
    """
    zeros: dict[int, Attribute] = {}
    for number in padded:
        if (zero := zero_of(op.scalar_types[number])) is None:
            return Skip(f"there is no constant of type {op.scalar_types[number]} to pad with")
        zeros[number] = zero
    others = {number: _other_paddings(op.scalar_types[number]) for number in padded if number < len(op.inputs)}
    of_one_input = [{number: others[number][0]} for number in reversed(others)]
    of_all_inputs = [dict(zip(others, values, strict=True)) for values in zip(*others.values(), strict=True)]
    for changed in ({}, *of_one_input, *of_all_inputs):
        verdict = judge_paddings(op, zeros | changed, extended)
        if isinstance(verdict, Harmless) and (verdict.keeps_zero_signs or not keeps_zero_signs):
            return zeros | changed
    verdict = judge_paddings(op, zeros, extended)
    return verdict if isinstance(verdict, Skip) else Skip("padding may turn a sum of -0 into +0")


def _other_paddings(type_: Type) -> list[Attribute]:
    """A factor that turns +0 into -0, and what leaves a product, a maximum and a minimum as they are."""
    if isinstance(type_, FloatType):
        return [FloatAttr.nearest(it, type_) for it in (-0.0, 1.0, -math.inf, math.inf, math.nan)]
    least = 1 << max(IntegerAttr(0, type_).type.width - 1, 0)
    return [IntegerAttr(it, type_) for it in (-1, 1, least, least - 1, 0)]


def judge_paddings(op: Structured, paddings: Paddings, extended: Sequence[int]) -> Harmless | Skip:
    """Whether the iterations that these loops gain are defined, and leave the old elements of each output alone.

    An operand that has no entry in `paddings` may hold anything there.
    """
    keeps_zero_signs = True
    for loop in extended:
        known = {it: value for it, value in paddings.items() if DimExpr(loop) in op.indexing_maps[it].results}
        with _body_on_constants(op, {it: value for it, value in known.items() if it < len(op.inputs)}) as body:
            if isinstance(body, Skip):
                return body
            for number in range(len(op.inputs), len(op.operands)):
                if loop in reduced_loops(op, number):
                    verdict = _judge_accumulator(op, number, body)
                    if verdict is None:
                        return Skip(f"padding loop {loop} with {_spelled(op, known)} may change the reduction")
                    keeps_zero_signs &= verdict.keeps_zero_signs
    return Harmless(keeps_zero_signs)


def _spelled(op: Structured, paddings: Paddings) -> str:
    if paddings and all(value is zero_of(op.scalar_types[number]) for number, value in paddings.items()):
        return "zeros"
    words = [it.print_element() if isinstance(it, FloatAttr | IntegerAttr) else "poison" for it in paddings.values()]
    return " and ".join(dict.fromkeys(words)) or "other elements"


@contextmanager
def _body_on_constants(op: Structured, constants: Paddings) -> Iterator[Block | Skip]:
    """A folded copy of the body, in which those arguments are constants."""
    body = Region(Block(op.body.argument_types)).entry
    rewriter = Rewriter().at_end(body)
    cloner = Cloner(dict[Value, Value](zip(op.body.arguments, body.arguments, strict=True)))
    for number, constant in constants.items():
        cloner.values[op.body.arguments[number]] = rewriter.insert(
            padding_op(constant, op.scalar_types[number])
        ).results[0]
    try:
        for nested in op.body:
            copy = rewriter.insert(cloner.op(nested))
            if is_unsafe(copy):
                yield Skip("on the padding, the op on {} may be undefined or have an effect", nested)
                return
            if copy.operands and len(copy.results) == 1:
                body.remove(copy)
                cloner.values[nested.results[0]] = rewriter.insert_folded(copy)
        yield body
    finally:
        rewriter.erase_block(body)


def _judge_accumulator(op: Structured, number: int, body: Block) -> Harmless | None:
    """Whether that output stays as it is, in an iteration that runs this version of the body."""
    accumulator, yielded = body.arguments[number], body.terminator.operands[number - len(op.inputs)]
    if yielded is accumulator:
        return Harmless(keeps_zero_signs=True)
    combiner = yielded.op
    if not isinstance(combiner, (AddF, SubF, *_ABSORBING)) or combiner.operands[0] is not accumulator:
        return None
    term = combiner.operands[1].constant
    if not isinstance(term, FloatAttr | IntegerAttr):
        return None
    is_kept = _combiner_kind(op, number - len(op.inputs)) is type(combiner)
    starts = _starting_elements(op.operands[number], type(combiner)) if is_kept else None
    if isinstance(combiner, _ABSORBING):
        absorbs = starts is not None and all(_absorbs(it, combiner) for it in starts)
        return Harmless(keeps_zero_signs=True) if absorbs else None
    negative_zero = FloatAttr.nearest(-0.0, term.type)
    return Harmless(starts is not None and negative_zero not in starts) if term.value == 0 else None


def _absorbs(start: TypedAttr, combiner: Operation) -> bool:
    """Whether the combiner gives back an accumulator of that value."""
    return simulate_fold(combiner, {combiner.operands[0]: Constant.of(start)}, Rewriter()) == [start]


def _combiner_kind(op: Structured, output: int) -> type[Operation] | None:
    """Of the op that gives that output's next element, if it takes the present one."""
    combiner, accumulator = op.body.terminator.operands[output].op, op.body.arguments[len(op.inputs) + output]
    if combiner is None or accumulator not in combiner.operands[: 1 + isinstance(combiner, Commutative)]:
        return None
    return type(combiner)


def _starting_elements(tensor: Value, kind: type[Operation]) -> set[TypedAttr] | None:
    """Constants such that each defined element is one of them, combined with other terms by ops of that kind."""
    pending, seen, starts = [tensor], {tensor}, set[TypedAttr]()
    while pending and len(seen) < _MAX_SEARCH:
        value = pending.pop()
        if (constant := value.constant) is not None:
            element = (
                constant.splat_value if isinstance(constant, DenseElementsAttr) and constant.is_splat else constant
            )
            if not isinstance(element, FloatAttr | IntegerAttr) or element.type is not tensor.tensor_type.element:
                return None
            starts.add(element)
        elif (sources := _sources_of_elements(value, kind)) is None:
            return None
        else:
            pending += [it for it in sources if it not in seen]
            seen.update(sources)
    return None if pending else starts


def _sources_of_elements(value: Value, kind: type[Operation]) -> Sequence[Value] | None:
    """The values whose elements this one's are, or were before ops of that kind took them further."""
    op = value.op or (value.block and value.block.parent)
    if isinstance(op, LoopLike) and (carried := op.carried_value(value)):
        return None if carried.yielded is None else [carried.init, carried.yielded]
    if (fill := value.producer(Fill)) is not None:
        return [fill.value]
    match value.op:
        case Empty():
            return []
        case ExtractSlice() | Cast() | ReassociativeReshape() | UnPack() | MaterializeInDestination():
            return value.op.operands[:1]
        case InsertSlice():
            return value.op.operands[:2]
        case Pack():
            return [*filter(None, [value.op.source, value.op.padding_value])]
        case Pad() if value.op.padding_value is not None:
            return [value.op.source, value.op.padding_value]
        case Structured() as producer:
            return [producer.tied_init(value)] if _combiner_kind(producer, value.index) is kind else None
    return None
