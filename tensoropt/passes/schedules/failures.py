"""How a step of a script fails. Any MlirError but a SilenceableFailure ends the script: it is a definite failure."""

from __future__ import annotations

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation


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
