"""Tells whether code changed, without running it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from tensoropt.execute.interpreter.weights import is_elided
from tensoropt.ir.builtin.attributes import Attribute, SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.builtin.sub_elements import symbol_references, walk_sub_elements
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.structure import structural_key
from tensoropt.ir.symbols import SymbolLookup, symbol_name, symbol_visibility
from tensoropt.ir.values import Value

_LOOSE_OPS = "(top level)"


def print_name(name: str) -> str:
    """Of a function, or of a part that `changes_outside` gives."""
    return name if name == _LOOSE_OPS else f"@{name}"


def attributes_in(op: Operation) -> list[Attribute]:
    """Its properties and discardable attributes, and those nested in them."""
    cache = op.form.cache
    if attributes_in not in cache:
        nested = walk_sub_elements(op.form.properties, op.form.attributes)
        cache[attributes_in] = [it for it in nested if isinstance(it, Attribute)]
    found: list[Attribute] = cache[attributes_in]
    return found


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
    roots: Sequence[Operation], program: Program, skipped: Collection[Operation] = (), outer: Iterable[Value] = ()
) -> list[object]:
    """Equal for ops, of any two programs, that differ in names and locations at most.

    A value from outside them is known by its place in `outer`, or else by when it is first used.
    """
    numbers: dict[object, int] = {}
    key = structural_key(roots, outer, outside=lambda it: -1 - numbers.setdefault(it, len(numbers)), skipped=skipped)
    weights = [
        _Weight(attribute, op, program)
        for op in _walk(roots, skipped)
        for attribute in attributes_in(op)
        if isinstance(attribute, DenseResourceAttr)
    ]
    return [key, *weights]


def _walk(ops: Iterable[Operation], skipped: Collection[Operation]) -> Iterator[Operation]:
    for op in ops:
        if op not in skipped:
            yield op
            for region in op.regions:
                yield from _walk(region.ops(), skipped)


class _Weight:
    """A resource constant, equal to another that holds the same data. An elided one is known by its place alone."""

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
        if symbol_visibility(op) == "public" or symbol_name(op) in mentions(other.root):
            yield name, op


def _parts(
    scope: Operation, prefix: str, program: Program, functions: Collection[Operation]
) -> Iterator[tuple[str, tuple[Operation, list[object]]]]:
    """Each symbol of a module is a part, and its other ops together are one. A transform script is none."""
    if scope in functions:
        return
    children = [op for op in scope.regions[0].ops() if op not in functions] if _is_module(scope) else [scope]
    children = [op for op in children if op.dialect != SCRIPT_DIALECT]
    if loose := [op for op in children if symbol_name(op) is None and not _is_module(op)]:
        yield prefix + _LOOSE_OPS, (loose[0], structure(loose, program, functions))
    outer = [result for op in loose for result in op.results]
    for number, op in enumerate(filter(_is_module, children)):
        yield from _parts(op, f"{prefix}{symbol_name(op) or number}::", program, functions)
    for op in children:
        if (name := symbol_name(op)) is not None and not _is_module(op):
            yield prefix + name, (op, structure([op], program, functions, outer))


def _is_module(op: Operation) -> bool:
    return op.name == "builtin.module"


def _mentions(root: Operation) -> set[str]:
    """The names of the symbols that it may refer to."""
    dictionaries = {it for op in root.walk() for it in (op.form.properties, op.form.attributes)}
    return {name for path in symbol_references(*dictionaries) for name in path}
