"""The ways in which a run stops short. The machine gives each the op that it happened at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensoropt.ir.builtin.types import DYNAMIC, print_size
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation


class RunError(MlirError):
    op: Operation | None = None
    heading = ""

    def place_at(self, op: Operation) -> None:
        """The innermost op counts."""
        if self.op is None:
            self.op = self.diagnostic.at = op
            self.diagnostic.message = f"'{op.name}' op {self.heading}{self.diagnostic.message}"
            self.args = (self.diagnostic.message,)


class UndefinedBehaviourError(RunError):
    """An op's behaviour is undefined on its operands.

    `misfits` pairs each offending number with one that would have done, which guides the search for inputs.
    """

    heading = "has undefined behaviour: "

    def __init__(self, message: str, misfits: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.misfits = list(misfits)


class FailedAssertionError(RunError):
    heading = "failed: "


class UnsupportedError(RunError):
    heading = "cannot be run: "


class TooCostlyError(RunError):
    heading = "exceeds a limit: "


class OutOfTimeError(Exception):
    """The machine's deadline has passed. No other input would help, so this is no RunError."""


class DivergenceError(Exception):
    """Iterations that were to run at once need different control flow or shapes. See `Machine.lanes`."""


def print_shape(shape: Sequence[int]) -> str:
    return f"[{', '.join(map(print_size, shape))}]"


def require_shape(what: str, actual: Sequence[int], expected: Sequence[int]) -> None:
    """A dynamic size in `expected` admits any."""
    if actual == expected:
        return
    misfits = [(len(actual), len(expected))]
    if len(actual) == len(expected):
        misfits = [(have, want) for have, want in zip(actual, expected, strict=True) if want not in (have, DYNAMIC)]
    if misfits:
        raise UndefinedBehaviourError(f"{what} has shape {print_shape(actual)}, not {print_shape(expected)}", misfits)


def require_at_least(what: str, numbers: Iterable[int], least: int) -> None:
    if misfits := [(number, least) for number in numbers if number < least]:
        raise UndefinedBehaviourError(f"{what} is {misfits[0][0]}", misfits)


def require_in_bounds(spans: Iterable[tuple[int, int, int]], what: str = "") -> None:
    """Each span is the least and the greatest index that a dim is accessed at, and the dim's size."""
    faults = [
        (dim, low if low < 0 else high, size) for dim, (low, high, size) in enumerate(spans) if low < 0 or high >= size
    ]
    if faults:
        dim, index, size = faults[0]
        raise UndefinedBehaviourError(
            f"index {index} is out of bounds for dim {dim}{what}, of size {size}",
            [(index, 0) if index < 0 else (index + 1, size) for _, index, size in faults],
        )


def require_slice_in_bounds(dims: Iterable[tuple[int, int, int]], whole: Sequence[int]) -> None:
    """Each dim has an offset, a size and a stride."""
    ends = [sorted((offset, offset + (size - 1) * stride)) if size else (0, -1) for offset, size, stride in dims]
    require_in_bounds((low, high, size) for (low, high), size in zip(ends, whole, strict=True))


def require_dim(rank: int, dim: int, what: str) -> None:
    if not 0 <= dim < rank:
        raise UndefinedBehaviourError(f"{what} of rank {rank} has no dim {dim}", [(dim, 0), (rank, dim + 1)])
