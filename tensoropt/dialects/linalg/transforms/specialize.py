"""`--linalg-specialize-generic-ops`: a generic becomes a named op only if that op's loops and body are its own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensoropt.dialects.linalg.ops import Broadcast, Contraction, Fill, Generic, Named, Transpose
from tensoropt.dialects.linalg.ops.bodies import BodyTemplate
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.named_candidates import LoopNest, candidates
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import RankedTensorType
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import Commutative
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()

_LIBERTIES = ("fastmath", "overflowFlags")  # Without them, an op gives one of the results that they allow.


def specialize(op: Generic) -> Named | Skip | None:
    """The named op that computes the same, in no block yet."""
    if len(op.outputs) != 1:
        return None
    inputs, maps, yielded = [*op.inputs], op.indexing_maps, op.body.terminator.operands[0]
    arguments: list[Value] = [*op.body.arguments]
    if not inputs and yielded.constant is not None:  # It is as good as a scalar input.
        inputs, arguments, maps = [yielded], [yielded, *arguments], (maps[0].with_results([]), *maps)
    types = tuple([value.type for value in (*inputs, *op.outputs)])
    found = [it for it in candidates(LoopNest(types, maps, op.iterator_types)) if op.inputs or it.kind is Fill]
    for candidate in found:
        ordered = [*[arguments[it] for it in candidate.input_order], arguments[-1]]
        # Elsewhere mlir-opt swaps the inputs instead, or leaves the generic.
        may_commute = issubclass(candidate.kind, Contraction)
        if _has_body(op.body, candidate.template, ordered, may_commute=may_commute):
            if candidate.fault:
                return Skip(f"a {candidate.kind.name} would not verify: {candidate.fault}")
            operands = [inputs[it] for it in candidate.input_order]
            return candidate.kind.with_body(operands, op.outputs[0], **candidate.properties)
    return Skip("no named op that it could become has this body") if found else None


def _has_body(body: Block, template: BodyTemplate, arguments: Sequence[Value], *, may_commute: bool) -> bool:
    """Whether the block has the template's ops, in any order, and no others. `arguments` stand for the template's."""

    def is_value(value: Value, number: int) -> bool:
        if number < len(arguments):
            return value is arguments[number]
        return value.op is not None and value.block is body and is_step(value.op, number - len(arguments))

    def is_step(op: Operation, step: int) -> bool:
        form, sources = template[step]
        if not _same_function(op.form, form):
            return False
        orders = [op.operands, op.operands[::-1]] if may_commute and _commutes(op) else [op.operands]
        return any(all(map(is_value, operands, sources)) for operands in orders)

    return len(body.ops()) == len(template) and is_step(body.terminator, len(template) - 1)


def _commutes(op: Operation) -> bool:
    return isinstance(op, Commutative) or op.name in ("complex.add", "complex.mul")


def _same_function(form: Form, other: Form) -> bool:
    if (form.kind, form.operand_types, form.result_types) != (other.kind, other.operand_types, other.result_types):
        return False
    mine, theirs = ([entry for entry in it.properties.items if entry[0] not in _LIBERTIES] for it in (form, other))
    return mine == theirs


@PATTERNS.pattern(Generic)
def specialize_generic_op(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(ins, outs) -> named(ins, outs), where the name implies just these maps, loops and body."""
    return specialize(op)


def _rearranged_inputs(op: Generic) -> list[int]:
    """The tensor inputs that a parallel op transposes or broadcasts, unless it does so to its only one."""
    if not op.has_tensors or REDUCTION in op.iterator_types or len(op.inputs) == len(op.outputs) == 1:
        return []
    inputs = enumerate(op.operand_types[: len(op.inputs)])
    return [it for it, type_ in inputs if isinstance(type_, RankedTensorType) and not op.indexing_maps[it].is_identity]


@PATTERNS.pattern(Generic, when=_rearranged_inputs)
def decompose_projected_permutation(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(x indexed by (d2, d0)) -> generic(broadcast(transpose(x))), which reads each input in order."""
    inputs, maps = [*op.inputs], [*op.indexing_maps]
    if any(map_.projected_dims is None for map_ in maps):
        return Skip("an indexing map does more than permute and leave out loops")
    if op.has_dynamic_sizes:
        return Skip("a size is dynamic")
    for number in _rearranged_inputs(op):
        inputs[number] = _in_loop_order(inputs[number], maps[number].projected_dims or (), op.loop_sizes, rewriter)
        maps[number] = AffineMap.identity(len(op.loop_sizes))
    return Generic.of(inputs, op.outputs, maps, op.iterator_types, Region(*op.region.take_blocks()))


def _in_loop_order(tensor: Value, loops: Sequence[int], loop_sizes: Sequence[int], rewriter: Rewriter) -> Value:
    """With a dim for each loop. So far its dims are those of `loops`."""

    def init(dims: Iterable[int]) -> Value:
        return rewriter.insert(Empty.of([loop_sizes[loop] for loop in dims], tensor.tensor_type.element)).result

    every_loop, ordered = range(len(loop_sizes)), sorted(loops)
    if ordered != [*loops]:
        tensor = rewriter.insert(Transpose.of(tensor, init(ordered), [*map(loops.index, ordered)])).result
    if added := [loop for loop in every_loop if loop not in loops]:
        tensor = rewriter.insert(Broadcast.of(tensor, init(every_loop), added)).result
    return tensor
