"""Folds transposes and broadcasts into the indexing maps of a contraction, which stays a named op."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.linalg.ops import BatchMatmul, Contract, Contraction, Fill, Generic, Matmul
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.utils.cost import Cost, op_cost
from tensoropt.dialects.linalg.utils.operands import IndexedOperand, determine_loops, indexed_operands, rearrangement
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.control import first_to_fire
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


def _keeps_name(op: Contraction, maps: Sequence[AffineMap]) -> bool:
    """A matrix product may have its inputs transposed, behind any batch dim."""
    if not isinstance(op, Matmul | BatchMatmul) or maps[2] is not op.default_maps[2]:
        return False
    pairs = zip(maps, op.default_maps, strict=True)
    return all(new.results[:-2] == old.results[:-2] and {*new.results} == {*old.results} for new, old in pairs)


def _with_operands(op: Contraction, operands: Sequence[IndexedOperand]) -> Operation:
    values, maps = [it.value for it in operands], [it.map for it in operands]
    kind = type(op) if _keeps_name(op, maps) else Contract
    cast = {"cast": "cast_unsigned"} if op.casts_unsigned else {}
    return kind.with_body(values[:2], values[2], indexing_maps=maps, **cast)


def _is_plain(op: Operation | None) -> bool:
    return isinstance(op, Contraction) and op.has_tensors and not op.needs_generic_form()


def _try_input(op: Contraction, number: int, rewriter: Rewriter) -> Outcome:
    inputs, outputs = indexed_operands(op)
    producer = inputs[number].value.producer(Generic)
    if producer is None or (source := rearrangement(producer)) is None:
        return None
    if not all(_is_plain(user) and producer.result not in user.operands[2:] for user in producer.result.users):
        return Skip("the op on {} has other users, and would stay", producer)
    map_ = source.compose(inputs[number].map)
    inputs[number] = inputs[number]._replace(value=producer.inputs[0], map=map_)
    reductions = {loop for loop, kind in enumerate(op.iterator_types) if kind == REDUCTION}
    is_contraction = all(reductions <= {*(it.map.projected_dims or ())} for it in inputs)
    if not is_contraction or not determine_loops(inputs + outputs, len(op.iterator_types)):
        return Skip("without the op on {}, an input would not span the contracted loops", producer)
    if producer.result.has_one_use:
        rewriter.remark((op_cost(producer) or Cost()).times(-1).as_change)
    return _with_operands(op, inputs + outputs)


@PATTERNS.pattern(Contraction, fed_by=Generic, when=lambda op: op.has_tensors)
def rearranged_input_into_contraction(op: Contraction, rewriter: Rewriter) -> Outcome:
    """matmul(x, transpose(y)) -> matmul(x, y), with the transpose or a broadcast in y's indexing map."""
    return first_to_fire(_try_input(op, number, rewriter) for number in (0, 1)) if _is_plain(op) else None


@PATTERNS.pattern(Generic, fed_by=Contraction)
def transposed_result_into_contraction(op: Generic, rewriter: Rewriter) -> Outcome:
    """transpose(matmul(x, y, fill)) -> contract(x, y, fill), with the transpose in the result's indexing map."""
    source = rearrangement(op)
    if source is None or not source.is_permutation or source.inverse_permutation is None:
        return None
    producer = op.inputs[0].producer(Contraction)
    if producer is None or not _is_plain(producer) or producer.block is not op.block:
        return None
    fill = producer.outputs[0].producer(Fill)
    if fill is None or not producer.result.has_one_use:
        return Skip("the op on {} has other users, or does not start from a fill", producer)
    inputs, (output,) = indexed_operands(producer)
    output = output._replace(value=op.outputs[0], map=source.inverse_permutation.compose(output.map))
    if not determine_loops([*inputs, output], len(producer.iterator_types)):
        return None
    rewriter.remark((op_cost(op) or Cost()).times(-1).as_change)
    init = rewriter.insert(rebuild(fill, [fill.value, op.outputs[0]], regions=map(Cloner().region, fill.regions)))
    return _with_operands(producer, [*inputs, output._replace(value=init.result)])
