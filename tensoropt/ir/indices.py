"""An index is a size, offset or stride: a static int, or a value. MLIR calls it an OpFoldResult."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.values import Value

Index = int | Value


def mixed(static: Iterable[int], dynamic: Iterable[Value]) -> list[Index]:
    """Joins an op's static list with the operands that its DYNAMIC entries stand for."""
    values = iter(dynamic)
    return [next(values) if entry == DYNAMIC else entry for entry in static]


def split_mixed(indices: Sequence[Index]) -> tuple[tuple[int, ...], list[Value]]:
    static = tuple([index if isinstance(index, int) else DYNAMIC for index in indices])
    return static, [index for index in indices if not isinstance(index, int)]


def known_int(index: Index) -> int | None:
    """The number, if it is static or a constant op gives it."""
    return index if isinstance(index, int) else index.constant_int


def inline_constants(indices: Iterable[Index], least: int = DYNAMIC + 1) -> tuple[Index, ...]:
    """With the number in place of each constant operand, unless it is below `least`, which is 0 for a size."""
    return tuple(
        [
            it if isinstance(it, int) or (number := it.constant_int) is None or number < least else number
            for it in indices
        ]
    )


def are_equal(first: Index, second: Index) -> bool:
    """Whether they are provably the same number."""
    return first is second or ((number := known_int(first)) is not None and number == known_int(second))
