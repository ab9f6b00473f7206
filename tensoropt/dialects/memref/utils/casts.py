"""Makes and removes `memref.cast`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensoropt.dialects.memref.ops import Cast
from tensoropt.ir.builtin.types import (
    MemRefType,
    Type,
)
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Skip
from tensoropt.rewrite.rewriter import Rewriter


def cast_back(op: Operation, new: Operation, rewriter: Rewriter) -> Cast:
    """Inserts an op of a more static type, and gives the cast that is to replace the old one."""
    return Cast.of(rewriter.insert(new).results[0], op.result_types[0])


def skip_casts(
    op: Operation, *, stored: Value | None = None, admits: Callable[[Sequence[Type]], bool] | None = None
) -> Folded:
    """A fold: the op takes the source of each cast from a ranked memref. MLIR's `foldMemRefCast`.

    It leaves a value that is `stored` as it is. `admits` says whether the op is valid with other operand types.
    """
    casts = [None if operand is stored else operand.producer(Cast) for operand in op.operands]
    operands = [
        cast.source if cast and isinstance(cast.source.type, MemRefType) else operand
        for cast, operand in zip(casts, op.operands, strict=True)
    ]
    if operands == list(op.operands):
        return None
    if admits is not None and not admits([operand.type for operand in operands]):
        return Skip("the types before the cast do not fit the op")
    op.set_operands(operands)
    return CHANGED
