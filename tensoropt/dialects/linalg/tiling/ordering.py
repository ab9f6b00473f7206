"""Whether the iterations of a structured op may run tile by tile, or with all tiles at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.tiling.operands import are_same_view, may_overlap
from tensoropt.ir.builtin.types import BaseMemRefType, ComplexType, FloatType
from tensoropt.ir.operation import NO_EFFECTS, READS, Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.shapes.loops import revisiting_loops
from tensoropt.shapes.tiles import WHOLE, Steps, keeps_order, keeps_tiles_apart

# Each row has ops of which two may be applied to an accumulator in either order, as far as real numbers go.
_COMMUTING = (
    {"arith.addi", "arith.subi"},
    {"arith.addf", "arith.subf"},
    {"complex.add", "complex.sub"},
    {"complex.mul"},
    *[{f"arith.{it}"} for it in ["muli", "mulf", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"]],
    *[{f"arith.{it}"} for it in ["maximumf", "minimumf", "maxnumf", "minnumf"]],
)


def objection_to_order(op: Structured, steps: Steps, order: Sequence[int]) -> Skip | None:
    if keeps_order([loop for loop, size in enumerate(op.loop_sizes) if size != 1], steps, order):
        return None
    for number in _reordered_outputs(op, steps, order):
        if not _takes_any_order(op, number):
            return Skip(f"what it leaves in operand #{number} may depend on the order of its iterations")
    return _objection_through_memory(op)


def reorders_floats(op: Structured, steps: Steps, order: Sequence[int]) -> bool:
    return any(isinstance(op.scalar_types[it], FloatType | ComplexType) for it in _reordered_outputs(op, steps, order))


def objection_to_threads(op: Structured, steps: Steps) -> Skip | None:
    cut = [loop for loop, step in enumerate(steps) if step != WHOLE]
    for number, loop in product(_outputs(op), cut):
        if not any(keeps_tiles_apart(it, loop, steps, op.loop_sizes) for it in op.indexing_maps[number].results):
            return Skip(f"the tiles along loop {loop} may write the same elements of operand #{number}")
    return _objection_through_memory(op) if cut else None


def objection_to_slice(op: Structured, number: int, steps: Steps) -> Skip | None:
    """A slice of one result leaves out iterations that update the other outputs, so it must not depend on those."""
    for other in _outputs(op):
        is_cut = any(steps[loop] != WHOLE for loop in revisiting_loops(op.indexing_maps[other], op.loop_sizes))
        if is_cut and op.body.arguments[other] in _sources(op.body.terminator.operands[number], op):
            return Skip(f"the op on {{}} computes that result from the running value of operand #{other}", op)
    return None


def accumulation(op: Structured, number: int) -> list[Operation] | None:
    """The ops, if any, that combine that output with terms that do not depend on it, and whose order is free."""
    value: Value = op.body.arguments[number]
    chain: list[Operation] = []
    while value.has_one_use:
        (user,) = value.users
        if user is op.body.terminator:
            is_own = user.operands[number - len(op.inputs)] is value
            return chain if is_own and any({it.name for it in chain} <= row for row in _COMMUTING) else None
        is_in_place = user.operands[0] is value or not user.name.endswith(("sub", "subi", "subf"))
        if not is_in_place or len(user.results) != 1 or getattr(user, "overflow_flags", None):
            break
        chain.append(user)
        value = user.results[0]
    return None


def body_effects(op: Operation) -> int:
    """Those of the ops inside it, but for assertions, which may be checked in any order and more than once."""
    nested = [it for region in op.regions for it in region.ops() if it.name != "cf.assert"]
    return reduce(or_, [it.effects() | (it.has_recursive_effects and body_effects(it)) for it in nested], NO_EFFECTS)


def _outputs(op: Structured) -> range:
    return range(len(op.inputs), len(op.operands))


def _reordered_outputs(op: Structured, steps: Steps, order: Sequence[int]) -> Iterator[int]:
    """Those with an element that is updated in another order."""
    for number in _outputs(op):
        if not keeps_order(revisiting_loops(op.indexing_maps[number], op.loop_sizes), steps, order):
            yield number


def _takes_any_order(op: Structured, number: int) -> bool:
    if not op.body.arguments[number].users:  # The last iteration decides, and is the last in every order.
        return op.indexing_maps[number].projected_dims is not None
    return accumulation(op, number) is not None


def _objection_through_memory(op: Structured) -> Skip | None:
    """Why one iteration may see what another does, other than through an output's own element."""
    if body_effects(op) & ~READS:
        return Skip("its body has side effects, whose order would change")
    if not op.has_buffers:
        return None
    maps = op.indexing_maps
    loaded = [it for nested in op.walk() if nested is not op and nested.effects() for it in nested.operands]
    for number in _outputs(op):
        output, is_written_once = op.operands[number], not revisiting_loops(maps[number], op.loop_sizes)
        if any(isinstance(it.type, BaseMemRefType) and may_overlap(it, output) for it in loaded):
            return Skip(f"its body reads the memref that operand #{number} writes")
        for other, operand in enumerate(op.operands):
            if other == number or not isinstance(operand.type, BaseMemRefType) or not may_overlap(operand, output):
                continue
            if not (is_written_once and maps[other] is maps[number] and are_same_view(operand, output)):
                return Skip(f"operand #{other} may share elements with operand #{number}, which it writes")
    return None


def _sources(value: Value, op: Structured) -> set[Value]:
    """The values from which the body computes this one, in this iteration or an earlier one."""
    found, pending = set(), [value]
    while pending:
        if (value := pending.pop()) in found:
            continue
        found.add(value)
        if value.op is not None and op.encloses(value.op):
            pending += [it for nested in value.op.walk() for it in nested.operands]
        elif value.block is op.body and value.index >= len(op.inputs):
            pending.append(op.body.terminator.operands[value.index - len(op.inputs)])
    return found
