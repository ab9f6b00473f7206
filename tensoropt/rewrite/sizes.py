"""The sizes of an op's results in terms of its operands. Each dialect's `sizes` module registers its own ops."""

from __future__ import annotations

from functools import singledispatch

from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.rewrite.rewriter import Rewriter


@singledispatch
def result_shapes(op: Operation, rewriter: Rewriter) -> list[list[Index]] | None:
    """What a dialect registers to answer `reify_result_shapes`."""
    return None


def reify_result_shapes(op: Operation, rewriter: Rewriter) -> list[list[Index]] | None:
    """For each result its sizes, inserting the ops that compute them. None, with nothing inserted, if unknown."""
    load_dialect(op.dialect, "sizes")
    return result_shapes(op, rewriter)
