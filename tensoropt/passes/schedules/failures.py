"""How a step of a script fails. Any MlirError but a SilenceableFailure ends the script: it is a definite failure."""

from __future__ import annotations

from tensoropt.ir.asm_printer import print_op
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import BlockArgument, Value


class SilenceableFailure(MlirError):  # noqa: N818
    """The step did not apply, and left the payload valid. An enclosing `failures(suppress)` goes on to the next."""


def with_reason(message: str, reason: str) -> str:
    """mlir-opt's words come first, so that what expects them still finds them."""
    return f"{message}: {reason}" if reason else message


def failed_to_apply(op: Operation, target: Operation, reason: str = "") -> SilenceableFailure:
    """MLIR's default silenceable failure."""
    failure = SilenceableFailure(f"{op.name} failed to apply", op)
    return failure.with_note(with_reason("when applied to this op", reason), target)


def definitely_failed_to_apply(op: Operation, target: Operation, reason: str = "") -> MlirError:
    """MLIR's default definite failure."""
    error = MlirError("failed to apply", op)
    return error.with_note(with_reason("attempted to apply to this op", reason), target)


def place_of(value: Value) -> Operation | int:
    """For a diagnostic about a value, of the payload or of the script."""
    if not isinstance(value, BlockArgument):
        return value.op or NO_OFFSET
    return value.offset if value.offset != NO_OFFSET else value.owner.parent or NO_OFFSET


def block_position(argument: Value) -> tuple[int, int]:
    """The numbers of its block and of that block's region."""
    block = argument.block
    assert block is not None and block.region is not None and block.region.parent is not None
    return block.region.blocks.index(block), block.region.parent.regions.index(block.region)


def handle_text(handle: Value) -> str:
    if handle.op is not None:
        return print_op(handle.op)
    return f"<block argument> of type '{handle.type}' at index: {handle.index}"
