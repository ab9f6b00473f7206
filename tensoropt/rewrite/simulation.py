"""Asks what an op would fold to if some of its operands were constants, without changing it."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Changed, Skip
from tensoropt.rewrite.rewriter import Rewriter


def simulate_fold(
    op: Operation, constants: Mapping[Value, Operation], rewriter: Rewriter
) -> list[Value | Attribute] | None:
    """For each result, its constant or the value that it equals. None if the op would stay.

    `constants` has a constant op for each operand whose value is assumed. Such an op need not be in a block.
    """
    if op.is_constant:
        return [value] if (value := op.constant_value()) is not None else None
    if op.regions or op.successors or op.block is None:
        return None
    # Folds read the IR and may update their op, so they get a copy, in the op's place.
    copy = type(op)(op.form, tuple([constants[it].results[0] if it in constants else it for it in op.operands]))
    op.block.insert(copy, op)
    try:
        folded = rewriter.fold(copy)
    finally:
        copy.erase()
    if folded is None or isinstance(folded, Changed | Skip):
        return None
    entries = [folded] if isinstance(folded, Value | Attribute) else folded
    return [(it.constant or it) if isinstance(it, Value) else it for it in entries]
