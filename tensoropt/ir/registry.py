"""How the lower layers reach dialects without importing them.

A dialect is a package whose parts, such as `ops`, `syntax` and `canonicalize`, each load on first need.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from threading import RLock
from types import ModuleType
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

DIALECT_PACKAGES: dict[str, str] = {}
# For a dialect, the later ones whose `releases` modules also speak of its ops: they took some over, or stood in.
SHARED_HISTORIES: dict[str, tuple[str, ...]] = {}
SCRIPT_DIALECT = "transform"  # Its ops are no part of the program: they say how to change it.
SPLIT_OPS: dict[str, str] = {}  # The ops with a package apart from their dialect's, listed like a dialect.
DIALECTS_IN_USE: set[str] = set()  # Those that any op has been made of.
OP_KINDS: dict[str, type[Operation]] = {}
# The ops whose class is made on first need, which saves time where a table has many. Call `find_op_kind` for them.
DEFERRED_OPS: dict[str, Callable[[], object]] = {}
_DEFINING = RLock()
_FOUND: dict[str, type[Operation]] = {}  # Unlike `OP_KINDS`, it has none whose module another thread is still running.


def package_of(name: str) -> str:
    """Where the parts of the op, type or attribute with that name are: a key of DIALECT_PACKAGES, if we have them."""
    return SPLIT_OPS.get(name) or name.partition(".")[0]


def dialect_package(name: str) -> ModuleType:
    return import_module(DIALECT_PACKAGES[name])


def is_complete(name: str) -> bool:
    """Whether we have all of the dialect. The package of one that has more ops, types or attributes sets IS_PARTIAL."""
    return name in DIALECT_PACKAGES and not getattr(dialect_package(name), "IS_PARTIAL", False)


def is_downstream(name: str) -> bool:
    """Whether it is a dialect that we have and mlir-opt lacks. Its package sets IS_DOWNSTREAM."""
    return name in DIALECT_PACKAGES and getattr(dialect_package(name), "IS_DOWNSTREAM", False)


def load_dialect(
    name: str, part: Literal["ops", "syntax", "canonicalize", "sizes", "tiling", "semantics", "releases"]
) -> ModuleType | None:
    """None if we lack the dialect, or it has no such part."""
    return import_module(f"{DIALECT_PACKAGES[name]}.{part}") if has_part(name, part) else None


def has_part(name: str, part: str) -> bool:
    return name in DIALECT_PACKAGES and part in _parts(DIALECT_PACKAGES[name])


@cache
def _parts(package: str) -> set[str]:
    return {entry.removesuffix(".py") for entry in os.listdir(import_module(package).__path__[0])}


def find_op_kind(name: str) -> type[Operation] | None:
    if name not in _FOUND:
        load_dialect(package_of(name), "ops")
        with _DEFINING:
            if name in DEFERRED_OPS and name not in OP_KINDS:
                DEFERRED_OPS[name]()
        if name in OP_KINDS:
            _FOUND[name] = OP_KINDS[name]
    return _FOUND.get(name)


def op_kinds_of(package: str) -> list[type[Operation]]:
    """In the order of their declarations, the deferred ones last."""
    load_dialect(package, "ops")
    names = [*(name for name in list(OP_KINDS) if name not in DEFERRED_OPS), *DEFERRED_OPS]
    return [kind for name in names if package_of(name) == package and (kind := find_op_kind(name))]


def all_op_kinds() -> dict[str, type[Operation]]:
    for package in DIALECT_PACKAGES:
        op_kinds_of(package)
    return dict(sorted(OP_KINDS.items()))
