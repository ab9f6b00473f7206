"""Moves what is known of an operand, a fill, a constant or a transpose, into the op that reads it."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.arith.utils.building import index_value, materialize_constant
from tensoropt.dialects.linalg.ops import Elementwise, Fill, Generic, Structured, Transpose
from tensoropt.dialects.linalg.utils.operands import (
    determine_loops,
    indexed_operands,
    insert_generic,
    overwrites,
    take_body,
    uses_fed_by,
)
from tensoropt.dialects.tensor.ops import Empty, Extract
from tensoropt.dialects.tensor.utils.building import uncast
from tensoropt.ir.affine.expressions import ConstantExpr
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import FloatType, IntegerType, RankedTensorType
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes

PATTERNS = PatternSet()
INLINE_SCALARS = PatternSet()


@PATTERNS.pattern(Generic, fed_by=Fill)
def fill_into_generic(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(fill(v)) { f(in) } -> generic(fill(v)) { f(v) }"""
    read = [it for it in indexed_operands(op)[0] if it.is_read and it.value.producer(Fill)]
    for operand in read:
        assert isinstance(operand.value.op, Fill)
        rewriter.replace_uses(operand.argument, operand.value.op.value)
    return CHANGED if read else None


def _scalar_constant(value: Value) -> IntegerAttr | FloatAttr | None:
    constant = value.constant
    if isinstance(constant, DenseElementsAttr) and isinstance(value.type, RankedTensorType):
        constant = constant.splat_value if isinstance(value.type.element, IntegerType | FloatType) else None
    return constant if isinstance(constant, IntegerAttr | FloatAttr) else None


@PATTERNS.pattern(Generic, fed_by=ConstantLike, when=lambda op: op.has_tensors)
def splat_into_generic(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(splat c, xs) { f(in, ...) } -> generic(xs) { f(c, ...) }, and likewise for a scalar constant."""
    for number, value in enumerate(op.inputs):
        if (scalar := _scalar_constant(value)) is None:
            continue
        inputs, outputs = indexed_operands(op)
        argument = inputs.pop(number).argument
        if not determine_loops(inputs + outputs, len(op.iterator_types)):
            return Skip(f"operand {number} gives a loop its size")
        if (constant := materialize_constant(scalar, scalar.type)) is None:
            return Skip(f"no scalar constant has the type {scalar.type}")
        rewriter.insert(constant)
        new = insert_generic(inputs, outputs, op.iterator_types, take_body(op), rewriter)
        rewriter.replace_uses(argument, constant.results[0])
        return new
    return None


@PATTERNS.pattern(Generic, when=lambda op: op.has_tensors)
def empty_for_overwritten_init(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(outs x) -> generic(outs empty), where it writes all of x and reads none."""
    outcome: Outcome = None
    for number, init in enumerate(op.outputs, len(op.inputs)):
        type_ = init.tensor_type
        if isinstance(init.op, Empty) or op.body.arguments[number].users or type_.is_sparse:
            continue
        if uncast(init).producer(Empty) and not op.admits([uncast(it).type for it in op.operands]):
            continue  # The cast cannot fold into the op, and would come back once the new tensor's sizes became static.
        if not overwrites(op, number):
            outcome = outcome or Skip(f"it may not write all of operand {number}")
            continue
        empty = rewriter.insert(Empty.of(mixed_sizes(rewriter, init), type_.element, type_.encoding))
        rewriter.set_operand(op, number, empty.result)
        outcome = CHANGED
    return outcome


@INLINE_SCALARS.pattern(Generic, when=lambda op: op.has_tensors)
def inline_scalar_operands(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(x) { f(in) } -> generic() { f(extract(x, c)) }, where x's indexing map is the constant c."""
    inputs, outputs = indexed_operands(op)
    scalars = [it for it in inputs if all(isinstance(expr, ConstantExpr) for expr in it.map.results)]
    if not scalars:
        return None
    new = insert_generic(
        [it for it in inputs if it not in scalars], outputs, op.iterator_types, take_body(op), rewriter
    )
    rewriter.at_start(new.body)
    for value, map_, argument in reversed(scalars):
        if isinstance(value.type, RankedTensorType):
            indices = [index_value(rewriter, it.value) for it in map_.results if isinstance(it, ConstantExpr)]
            value = rewriter.insert(Extract.build([value, indices])).result
        rewriter.replace_uses(argument, value)
    return new


def _may_only_permute(op: Structured) -> bool:
    if len(op.inputs) != 1 or len(op.outputs) != 1 or not all(it.is_permutation for it in op.indexing_maps):
        return False
    return all(isinstance(it, RankedTensorType) and it.is_static for it in op.operand_types)


@controlled(Structured, fed_by=ConstantLike, when=_may_only_permute)
def transpose_constant(op: Structured, rewriter: Rewriter, control: Control) -> Outcome:
    """transpose(constant) -> constant, also where a generic does the transposing."""
    constant, body, type_ = op.inputs[0].constant, op.body, op.result.tensor_type
    if not isinstance(constant, DenseElementsAttr) or not isinstance(type_.element, IntegerType | FloatType):
        return None
    if body.first is not body.last or body.terminator.operands[0] is not body.arguments[0]:
        return None
    read, written = (it.projected_dims or () for it in op.indexing_maps)
    return control(OpOperand(op, 0)) or Constant.of(constant.transposed([*map(read.index, written)], type_))


def fold_transposes(op: Elementwise, numbers: Sequence[int]) -> Elementwise:
    """A new op that reads, in place of those operands, what the transposes that give them read."""
    inputs, maps = [*op.inputs], [*op.indexing_maps]
    for number in numbers:
        transpose = inputs[number].op
        assert isinstance(transpose, Transpose)
        inputs[number], maps[number] = transpose.input, transpose.indexing_maps[0].compose(maps[number])
    return Elementwise.with_body(inputs, op.outputs[0], kind=op.kind, indexing_maps=maps)


@controlled(Elementwise, fed_by=Transpose)
def transpose_into_elementwise(op: Elementwise, rewriter: Rewriter, control: Control) -> Outcome:
    """elementwise(transpose(x)) -> elementwise(x), with the permutation in x's indexing map."""

    def objection(use: OpOperand) -> Skip | None:
        if not op.indexing_maps[use.number].is_identity:
            return Skip(f"the indexing map of operand {use.number} is not the identity")
        return control(use)

    objections = {use.number: objection(use) for use in uses_fed_by(op, Transpose)}
    numbers = [number for number, skip in objections.items() if skip is None]
    return fold_transposes(op, numbers) if numbers else first_to_fire(objections.values())
