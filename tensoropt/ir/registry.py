"""How the lower layers reach dialects without importing them.

A dialect is a package whose parts load on first need: `ops`, `syntax`, `rewrites` and `semantics`.
"""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

DIALECT_PACKAGES: dict[str, str] = {}
DIALECTS_IN_USE: set[str] = set()  # Those that any op has been made of.
OP_KINDS: dict[str, type[Operation]] = {}
_FOUND: dict[str, type[Operation]] = {}  # Unlike `OP_KINDS`, it has none whose module another thread is still running.


def load_dialect(name: str, part: Literal["ops", "syntax", "rewrites", "semantics"]) -> ModuleType | None:
    package = DIALECT_PACKAGES.get(name)
    return import_module(f"{package}.{part}") if package else None


def find_op_kind(name: str) -> type[Operation] | None:
    if name not in _FOUND:
        load_dialect(name.partition(".")[0], "ops")
        if name in OP_KINDS:
            _FOUND[name] = OP_KINDS[name]
    return _FOUND.get(name)


def all_op_kinds() -> dict[str, type[Operation]]:
    for dialect in DIALECT_PACKAGES:
        load_dialect(dialect, "ops")
    return dict(sorted(OP_KINDS.items()))
