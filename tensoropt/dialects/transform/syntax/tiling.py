"""Reads and prints lists of tile sizes."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.transform.ops.tiling import TileUsingFor, TileUsingForall
from tensoropt.dialects.transform.syntax.base import SYNTAX
from tensoropt.ir.indices import Index, split_mixed
from tensoropt.ir.values import Value
from tensoropt.syntax.core_rules import mixed_indices
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import MixedList, OperationState

SYNTAX.update(
    fixed_size=lambda _, size: (size, False),
    scalable_size=lambda _, size: (size, True),
    packed_sizes=lambda _, handle: (handle, MixedList([], ())),
    packed_or_listed=lambda _, sizes: (None, sizes),
    thread_counts=lambda _, sizes: sizes,
    tile_sizes=lambda _, sizes: sizes,
)


@SYNTAX.rule
def scalable_sizes(op: OperationState, *entries: tuple[Token | int, bool]) -> tuple[MixedList, list[int]]:
    return mixed_indices(op, *[size for size, _ in entries]), [-is_scalable for _, is_scalable in entries]


@SYNTAX.directive("scalable_sizes")
def print_scalable_sizes(op: TileUsingFor, p: Printer) -> str:
    texts = [p.mixed_list(*split_mixed([size])) for size in op.sizes]
    return f" [{', '.join([f'[{it}]' if flag else it for it, flag in zip(texts, op.scalable_sizes, strict=True)])}]"


@SYNTAX.directive("thread_counts")
def print_thread_counts(op: TileUsingForall, p: Printer) -> str:
    return _print_packed_or_listed(op.packed_num_threads, op.mixed_num_threads, p)


@SYNTAX.directive("tile_sizes")
def print_tile_sizes(op: TileUsingForall, p: Printer) -> str:
    return _print_packed_or_listed(op.packed_tile_sizes, op.mixed_tile_sizes, p)


def _print_packed_or_listed(packed: Value | None, sizes: Sequence[Index], p: Printer) -> str:
    return f" *({p.value(packed)})" if packed else f" [{p.mixed_list(*split_mixed(sizes))}]"
