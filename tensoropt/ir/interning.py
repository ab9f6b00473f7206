"""One object for each distinct type, attribute or affine expression, so that equality is identity."""

from __future__ import annotations

from typing import ClassVar, Self

from tensoropt.ir.uniquer import intern

__all__ = ["Interned", "intern"]


class Interned:
    """An immutable value. A subclass lists its fields in `__match_args__`, and its `__new__` calls `intern`."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    is_kept: ClassVar[bool] = False  # For a kind that cannot hold weights, and is made and dropped too often to free.

    def __new__(cls) -> Self:
        return intern(cls)
