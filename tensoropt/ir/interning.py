"""One object for each distinct type, attribute, affine expression or form, so that equality is identity.

An object lives while something uses it, so weights are freed with their program. Any thread may make one: it is
filled in first and published last, and of two equal ones the first to be published is the one that both threads get.
"""

from __future__ import annotations

from threading import RLock
from typing import Any, ClassVar, Self, TypeVar
from weakref import WeakValueDictionary

_T = TypeVar("_T")
_I = TypeVar("_I", bound="Interned")
Key = tuple[object, ...]

KEPT: dict[Key, Any] = {}  # For the life of the process.
_IN_USE: WeakValueDictionary[Key, Any] = WeakValueDictionary()
_PUBLISHING = RLock()  # Reentrant, since the garbage collector may run a finalizer that reads IR.
_keeps_everything = False


class Interned:
    """An immutable value. A subclass lists its fields in `__match_args__`, and its `__new__` calls `intern`."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    is_kept: ClassVar[bool] = False  # For a kind that cannot hold weights, and is made and dropped too often to free.

    def __new__(cls) -> Self:
        return intern(cls)


def intern(cls: type[_I], *fields: object) -> _I:
    key = (cls, *fields)
    instance: _I | None = KEPT.get(key)
    if instance is not None:
        return instance
    is_kept = _keeps_everything or cls.is_kept
    if not is_kept and (instance := _IN_USE.get(key)) is not None:
        return instance  # type: ignore[no-any-return]
    instance = object.__new__(cls)
    for index, name in enumerate(cls.__match_args__):
        setattr(instance, name, fields[index])
    return KEPT.setdefault(key, instance) if is_kept else publish(key, instance)


def in_use(key: Key) -> Any:
    """The object that is not in `KEPT`, or None."""
    return None if _keeps_everything else _IN_USE.get(key)


def publish(key: Key, instance: _T) -> _T:
    """The object for that key: this one, unless another thread was first."""
    if _keeps_everything:
        return KEPT.setdefault(key, instance)  # type: ignore[no-any-return]
    with _PUBLISHING:
        return _IN_USE.setdefault(key, instance)  # type: ignore[no-any-return]


def keep_everything() -> None:
    """For a command, before it starts any thread: its IR lives to the end anyway, and weak references cost time."""
    global _keeps_everything
    KEPT.update(_IN_USE)
    _keeps_everything = True
