"""Imports a dialect's folds and canonicalizations when an op first needs them, and knows their order.

Where `canonicalize` is a folder, its `MODULES` lists the modules in the order in which their rewrites are tried. Each
comes with the ops that it has rewrites for, in entries such as `tensor.dim tensor.rank` or `Structured fed by
tensor.cast`. A word is the name of an op, of a dialect, or of a class that ops inherit from. Where `canonicalize` is
one file, it is imported once the dialect is in use.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib import import_module

from tensoropt.ir.registry import DIALECT_PACKAGES, DIALECTS_IN_USE, load_dialect


class ModuleEntry:
    """The module has rewrites for these ops; if there are `producers`, only where one of them gives an operand."""

    def __init__(self, module: str, roots: frozenset[str], producers: frozenset[str]) -> None:
        self.module = module
        self.roots = roots
        self.producers = producers
        self.is_loaded = False

    def covers(self, root_names: Collection[str], producer_names: Collection[str]) -> bool:
        if self.roots.isdisjoint(root_names):
            return False
        return not self.producers or not self.producers.isdisjoint(producer_names)


@lru_cache(maxsize=1024)
def names_of(kind: type) -> frozenset[str]:
    """The words by which a table can refer to a kind of op."""
    names = [vars(base).get("name", base.__name__) for base in kind.__mro__]
    return frozenset([*names, getattr(kind, "dialect", "")])


@cache
def module_entries(dialect: str) -> list[ModuleEntry]:
    return list(_read_table(dialect))


def _read_table(dialect: str) -> Iterator[ModuleEntry]:
    package = load_dialect(dialect, "canonicalize")
    for name, entries in getattr(package, "MODULES", {}).items():
        for entry in entries:
            roots, _, producers = entry.partition(" fed by ")
            module = f"{DIALECT_PACKAGES[dialect]}.canonicalize.{name}"
            yield ModuleEntry(module, frozenset(roots.split()), frozenset(producers.split()))


@cache
def _entries_with_root(dialect: str, names: frozenset[str]) -> list[ModuleEntry]:
    return [entry for entry in module_entries(dialect) if entry.roots & names]


def load_rewrites(root: type, producers: Collection[type]) -> None:
    """All that may apply to an op of that kind, whose operands come from ops of those kinds."""
    root_names, producer_names = names_of(root), {name for kind in producers for name in names_of(kind)}
    # Not only their own dialects: a later one may start from these ops, and find one of its own further away.
    for dialect in [it for it in DIALECT_PACKAGES if it in DIALECTS_IN_USE]:
        for entry in _entries_with_root(dialect, root_names):
            if not entry.is_loaded and entry.covers(root_names, producer_names):
                import_module(entry.module)
                entry.is_loaded = True


def load_all_rewrites() -> None:
    for dialect in DIALECT_PACKAGES:
        for entry in module_entries(dialect):
            import_module(entry.module)


def module_rank(module: str) -> tuple[int, int]:
    """The place of its dialect, and its place in that dialect's table. Any other module comes after those."""
    for position, (dialect, package) in enumerate(DIALECT_PACKAGES.items()):
        if module.startswith(f"{package}.canonicalize"):
            modules = [entry.module for entry in module_entries(dialect)]
            return position, modules.index(module) if module in modules else 0
    return len(DIALECT_PACKAGES), 0
