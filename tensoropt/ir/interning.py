"""One object for each distinct type, attribute or affine expression, so that equality is identity."""

from __future__ import annotations

from typing import Any, ClassVar, Self, TypeVar

_T = TypeVar("_T", bound="Interned")
_INSTANCES: dict[tuple[object, ...], Any] = {}


class Interned:
    """An immutable value. A subclass lists its fields in `__match_args__`, and its `__new__` calls `intern`."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __new__(cls) -> Self:
        return intern(cls)


def intern(cls: type[_T], *fields: object) -> _T:
    key = (cls, *fields)
    instance: _T | None = _INSTANCES.get(key)
    if instance is None:
        instance = _INSTANCES[key] = object.__new__(cls)
        for index, name in enumerate(cls.__match_args__):
            setattr(instance, name, fields[index])
    return instance
