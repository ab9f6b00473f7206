"""Structural equality of ops, which MLIR calls OperationEquivalence."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value


def structural_key(
    ops: Iterable[Operation | Block],
    arguments: Iterable[Value] = (),
    *,
    outside: Callable[[Value | Block], object] = lambda it: it,
    skipped: Collection[Operation] = (),
) -> tuple[object, ...]:
    """Equal for two runs of ops that differ at most in their locations and in the values and blocks that they define.

    `arguments` count as defined by them. Any other value or block is compared as what `outside` makes of it, which
    must not be a number from 0 up. The `skipped` ops are left out, with all that is in them.
    """
    defined: list[Value | Block] = [*arguments]
    used: list[Value | Block] = []
    key: list[object] = []
    pending: list[Operation | Block] = [*ops]
    pending.reverse()
    while pending:
        part = pending.pop()
        if isinstance(part, Block):
            nested = [op for op in part if op not in skipped]
            key += (part.argument_types, len(nested))
            defined += (part, *part.arguments)
            pending += reversed(nested)
        else:
            key += (part.form, len(part.successors), *[len(region.blocks) for region in part.regions])
            defined += part.results
            used += (*part.operands, *part.successors)
            pending += [block for region in part.regions for block in region.blocks][::-1]
    # Only now, since a branch, or an op in a graph region, may use what is defined after it.
    numbers = {it: number for number, it in enumerate(defined)}
    return tuple(key), tuple([numbers[it] if it in numbers else outside(it) for it in used])


def used_values(op: Operation) -> list[Value]:
    """Its operands, then the values from outside it that its regions use."""
    if not op.regions:
        return [*dict.fromkeys(op.operands)]
    nested = [*op.walk()]
    blocks = {block for it in nested for region in it.regions for block in region.blocks}
    return [*dict.fromkeys([value for it in (op, *nested) for value in it.operands if value.block not in blocks])]
