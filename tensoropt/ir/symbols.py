"""Symbols, the tables that hold them, and the ops that refer to them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, DictionaryAttr, SymbolRefAttr
from tensoropt.ir.builtin.sub_elements import symbol_references
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation

VISIBILITIES = ("public", "private", "nested")


def symbol_name(op: Operation) -> str | None:
    return op.form.string("sym_name")


def symbol_visibility(op: Operation) -> str:
    visibility = op.form.string("sym_visibility")
    return "public" if visibility is None else visibility


def is_internal(symbol: Operation, root: Operation) -> bool:
    """Whether only ops within `root` can refer to it."""
    visibility = symbol_visibility(symbol)
    return symbol is not root and (visibility == "private" or (visibility == "nested" and root.parent is None))


def references_of(op: Operation) -> list[SymbolRefAttr]:
    """Those in its properties and attributes, at any depth."""
    form = op.form
    found: list[SymbolRefAttr] | None = form.cache.get(references_of)
    if found is None:
        values = (*form.entries.values(), *form.attributes.entries.values())
        found = form.cache[references_of] = [SymbolRefAttr(*path) for it in values for path in symbol_references(it)]
    return found


def redirected(form: Form, old: SymbolRefAttr, new: SymbolRefAttr) -> Form:
    """With one reference in the place of another, wherever arrays and dictionaries hold it."""

    def within(attribute: Attribute) -> Attribute:
        if isinstance(attribute, DictionaryAttr):
            return entries(attribute)
        if isinstance(attribute, ArrayAttr):
            return ArrayAttr(map(within, attribute.elements))
        return new if attribute is old else attribute

    def entries(dictionary: DictionaryAttr) -> DictionaryAttr:
        return DictionaryAttr({name: within(it) for name, it in dictionary.items})

    return Form.of(form.kind, entries(form.properties), entries(form.attributes), form.operand_types, form.result_types)


class SymbolTable(Operation):
    """An op in whose body the symbols have distinct names."""

    @cached_property
    def referenced_names(self) -> set[str]:
        """Of the symbols that ops inside it refer to. Rewrites add none, so it is computed once."""
        users = [op for op in self.walk() if isinstance(op, SymbolUser) or not op.is_registered]
        roots = [it for op in users for it in (*op.properties.values(), op.attributes)]
        return {path[-1] for path in symbol_references(*roots)}

    @cached_property
    def lookup(self) -> SymbolLookup:
        """For rewrites, which add no symbol and erase none that is in use."""
        return SymbolLookup()

    def forget_references(self) -> None:
        """After a pass has redirected some."""
        vars(self).pop("referenced_names", None)

    def forget_symbols(self) -> None:
        """After a pass has added some."""
        self.forget_references()
        vars(self).pop("lookup", None)

    def symbols(self) -> dict[str, Operation]:
        table: dict[str, Operation] = {}
        for block in self.regions[0].blocks:
            for op in block.ops():
                name = op.form.string("sym_name")
                if name is not None and table.setdefault(name, op) is not op:
                    error = MlirError(f"redefinition of symbol named '{name}'", op)
                    raise error.with_note("see existing symbol definition here", table[name])
        return table


class Symbol(Operation):
    def verify_symbol(self, *, is_declaration: bool = False) -> None:
        if symbol_name(self) is None:
            return
        visibility = symbol_visibility(self)
        if visibility not in VISIBILITIES:
            raise self.error(
                f'visibility expected to be one of ["public", "private", "nested"], but got "{visibility}"'
            )
        if is_declaration and visibility == "public":
            raise self.error("symbol declaration cannot have public visibility")
        parent = self.parent
        if parent is not None and parent.is_registered and not isinstance(parent, SymbolTable):
            raise self.error("symbol's parent must have the SymbolTable trait")


class SymbolUser(Operation):
    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        raise NotImplementedError


def enclosing_tables(op: Operation) -> Iterator[SymbolTable]:
    """From the nearest outwards, and past any unregistered op."""
    table = op.ancestor(SymbolTable)
    while table is not None:
        yield table
        table = table.ancestor(SymbolTable)


class SymbolLookup:
    """Resolves references, in IR whose symbols do not change meanwhile."""

    def __init__(self) -> None:
        self._tables: dict[SymbolTable, dict[str, Operation]] = {}

    def table(self, op: SymbolTable) -> dict[str, Operation]:
        if op not in self._tables:
            self._tables[op] = op.symbols()
        return self._tables[op]

    def find(self, reference: SymbolRefAttr, user: Operation) -> Operation | None:
        """In the table nearest to `user`. An unregistered op on the way might be a table, and hides what is beyond."""
        scope: Operation | None = user
        while scope is not None and not isinstance(scope, SymbolTable):
            if not scope.is_registered and len(scope.regions) == 1:
                return None
            scope = scope.parent
        for name in reference.path:
            scope = self.table(scope).get(name) if isinstance(scope, SymbolTable) else None
        return scope
