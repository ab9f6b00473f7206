"""The table of interned objects, by their kind and fields.

An object lives while something uses it, so weights are freed with their program. Any thread may make one: it is
filled in first and published last, and of two equal ones the first to be published is the one that both threads get.
"""

from __future__ import annotations

from sys import getrefcount
from threading import RLock
from typing import Any, Final, TypeVar
from weakref import WeakValueDictionary

_T = TypeVar("_T")
Key = tuple[object, ...]

_KEPT: Final[dict[Key, Any]] = {}
_IN_USE: Final[WeakValueDictionary[Key, Any]] = WeakValueDictionary()
_PUBLISHING: Final = RLock()  # Reentrant, since the garbage collector may run a finalizer that reads IR.
_FIRST_SWEEP: Final = 100_000
_OBJECTS_PER_ERASURE: Final = 10


class _Policy:
    def __init__(self) -> None:
        self.keeps_everything = False
        self.sweeps_above = _FIRST_SWEEP  # In objects kept.


_POLICY: Final = _Policy()


_ALLOCATE: Final[Any] = object.__new__


def intern(kind: type[_T], *fields: object) -> _T:
    """`kind` is an `Interned` class."""
    cls: Any = kind
    key = (cls, *fields)
    instance: Any = find(key)
    if instance is None:
        instance = _ALLOCATE(cls)
        names = cls.__match_args__
        for index in range(len(names)):
            setattr(instance, names[index], fields[index])
        instance = _KEPT.setdefault(key, instance) if cls.is_kept else publish(key, instance)
    return instance  # type: ignore[no-any-return]


def find(key: Key) -> Any:
    """The object for that key, or None."""
    instance = _KEPT.get(key)
    return instance if instance is not None or _POLICY.keeps_everything else _IN_USE.get(key)


def publish(key: Key, instance: _T) -> _T:
    """The object for that key: this one, unless another thread was first."""
    if not _POLICY.keeps_everything:
        with _PUBLISHING:
            return _IN_USE.setdefault(key, instance)  # type: ignore[no-any-return]
    if len(_KEPT) > _POLICY.sweeps_above:
        _sweep()
    return _KEPT.setdefault(key, instance)  # type: ignore[no-any-return]


def keep_everything() -> None:
    """For a command, which makes IR in one thread. Weak references cost time, so it sweeps now and then instead."""
    _KEPT.update(_IN_USE)
    _POLICY.keeps_everything = True


def note_erased_op() -> None:
    """What a program loses is what a sweep can free, so this brings the next one nearer."""
    _POLICY.sweeps_above -= _OBJECTS_PER_ERASURE


def _sweep() -> None:
    """Drops what nothing else refers to. An object is newer than its parts, so going backwards frees those too."""
    _KEPT[()] = object()  # Shows how many references an unused object has.
    keys, objects = list(_KEPT), list(_KEPT.values())  # Looking each up would hash all its fields.
    unused = getrefcount(objects[-1])
    while keys:
        key = keys.pop()
        if getrefcount(objects[-1]) <= unused:
            del _KEPT[key]
        objects.pop()
    _POLICY.sweeps_above = max(_FIRST_SWEEP, len(_KEPT) * 2)
