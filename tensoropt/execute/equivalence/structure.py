"""Tells whether code changed, without running it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from tensoropt.execute.interpreter.weights import is_elided
from tensoropt.ir.builtin.attributes import Attribute, OpaqueAttr, SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.interning import Interned
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import SymbolLookup, symbol_name, symbol_visibility

_LOOSE_OPS = "(top level)"


def print_name(name: str) -> str:
    """Of a function, or of a part that `changes_outside` gives."""
    return name if name == _LOOSE_OPS else f"@{name}"


def attributes_in(op: Operation) -> list[Attribute]:
    """Its properties and discardable attributes, and those nested in them."""
    cache = op.form.cache
    if attributes_in not in cache:
        cache[attributes_in] = [*_nested((op.form.properties, op.form.attributes))]
    found: list[Attribute] = cache[attributes_in]
    return found


def _nested(item: object) -> Iterator[Attribute]:
    pending = [item]
    while pending:
        if isinstance(item := pending.pop(), tuple):
            pending += item
        elif isinstance(item, Attribute):
            yield item
            pending += [it for name in item.__match_args__ if isinstance(it := getattr(item, name), tuple | Interned)]


def with_callees(
    function: Operation, scope: Operation | None = None, symbols: SymbolLookup | None = None
) -> list[Operation]:
    """The function, then the symbols that it refers to, however indirectly. `scope` is as for a Machine."""
    found, seen, symbols = [function], {function, scope}, symbols or SymbolLookup()
    for symbol in found:
        for op in symbol.walk():
            for reference in attributes_in(op):
                if isinstance(reference, SymbolRefAttr):
                    callee = symbols.find(reference, op) or symbols.find(reference, scope or op)
                    if callee is not None and callee not in seen:
                        seen.add(callee)
                        found.append(callee)
    return found


def structure(
    roots: Iterable[Operation],
    program: Program,
    skipped: Collection[Operation] = (),
    numbers: dict[object, int] | None = None,
) -> list[object]:
    """Equal for ops that differ in names and locations at most. `numbers` gains a number for each value and block."""
    numbers = {} if numbers is None else numbers
    entries: list[object] = []
    pending = [(root, False) for root in roots][::-1]
    while pending:
        op, is_nested = pending.pop()
        if op in skipped:
            continue
        blocks = [block for region in op.regions for block in region.blocks]
        parts = [op.block if is_nested else None, *op.operands, *op.results, *op.successors, *blocks]
        parts += [argument for block in blocks for argument in block.arguments]
        entries += (
            op.form,
            [len(it.blocks) for it in op.regions],
            [numbers.setdefault(it, len(numbers)) for it in parts],
        )
        entries += [_Weight(it, op, program) for it in attributes_in(op) if isinstance(it, DenseResourceAttr)]
        pending += [(nested, True) for block in blocks for nested in block][::-1]
    return entries


class _Weight:
    """Equal to another that holds the same data. An elided one is known by its place alone."""

    def __init__(self, attribute: DenseResourceAttr, op: Operation, program: Program) -> None:
        self._key, self._program = attribute.key, program
        self._offset = op.offset if is_elided(attribute, program) else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Weight) or self._offset != other._offset:
            return False
        ours, theirs = self._program, other._program
        is_shared = ours.resources is theirs.resources
        return is_shared or resource_bytes(ours, self._key) == resource_bytes(theirs, other._key)


def changes_outside(
    before: Program, after: Program, functions: Collection[Operation]
) -> Iterator[tuple[str, Operation]]:
    """The name and op of each part that differs, besides these functions. Unused private symbols may come and go."""
    old, new = [dict(_parts(it.root, "", it, functions)) for it in (before, after)]
    mentions = cache(_mentions)
    for name in {**old, **new}:
        if name in old and name in new:
            if old[name][1] != new[name][1]:
                yield name, old[name][0]
            continue
        op, other = (old[name][0], after) if name in old else (new[name][0], before)
        if symbol_visibility(op) == "public" or f"@{symbol_name(op)}" in mentions(other.root):
            yield name, op


def _parts(
    scope: Operation, prefix: str, program: Program, functions: Collection[Operation]
) -> Iterator[tuple[str, tuple[Operation, list[object]]]]:
    """Each symbol of a module is a part, and its other ops together are one."""
    if scope in functions:
        return
    children = [op for op in scope.regions[0].ops() if op not in functions] if _is_module(scope) else [scope]
    numbers: dict[object, int] = {}
    if loose := [op for op in children if symbol_name(op) is None and not _is_module(op)]:
        yield prefix + _LOOSE_OPS, (loose[0], structure(loose, program, functions, numbers))
    for number, op in enumerate(filter(_is_module, children)):
        yield from _parts(op, f"{prefix}{symbol_name(op) or number}::", program, functions)
    for op in children:
        if (name := symbol_name(op)) is not None and not _is_module(op):
            yield prefix + name, (op, structure([op], program, functions, dict(numbers)))


def _is_module(op: Operation) -> bool:
    return op.name == "builtin.module"


def _mentions(root: Operation) -> set[str]:
    """The symbols that it may refer to, each with its `@`."""
    found: set[str] = set()
    for attribute in {it for op in root.walk() for it in attributes_in(op)}:
        if isinstance(attribute, SymbolRefAttr):
            found.update(f"@{name}" for name in attribute.path)
        elif isinstance(attribute, OpaqueAttr):
            found.update(re.findall(r"@[\w$.]+", attribute.text))
    return found
