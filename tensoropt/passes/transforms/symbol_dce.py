"""`--symbol-dce`: erases the symbols that are not public and that nothing live refers to."""

from __future__ import annotations

from functools import cache

from tensoropt.ir.builtin.sub_elements import symbol_references
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import Symbol, SymbolLookup, SymbolTable, symbol_name, symbol_visibility
from tensoropt.passes.run import PassRun


def symbol_dce(root: Operation, run: PassRun) -> None:
    if not isinstance(root, SymbolTable):
        raise root.error(" was scheduled to run under SymbolDCE, but does not define a symbol table")
    liveness = _Liveness(root)
    for table in liveness.tables:
        for op in table.regions[0].ops():
            if op not in liveness.live:
                op.erase()


class _Liveness:
    def __init__(self, root: SymbolTable) -> None:
        self.live: set[Operation] = set()
        self.tables: list[SymbolTable] = []
        self._symbols = SymbolLookup()
        self._references = cache(lambda root: [*symbol_references(root)])  # Not for the process: it holds weights.
        self._pending: list[tuple[Operation, SymbolTable]] = []  # Each with the table in which its references start.
        # From outside, a nested symbol can be reached unless its table is private.
        is_visible = root.parent is not None and symbol_name(root) is not None and symbol_visibility(root) != "private"
        self._enter(root, ("public", "nested") if is_visible else ("public",))
        while self._pending:
            self._visit(*self._pending.pop())

    def _enter(self, table: SymbolTable, kept: tuple[str, ...] = ("public",)) -> None:
        self.tables.append(table)
        for op in table.regions[0].ops():
            if not isinstance(op, Symbol) or symbol_name(op) is None or symbol_visibility(op) in kept:
                self._keep(op, table)

    def _keep(self, op: Operation, table: SymbolTable) -> None:
        if op not in self.live:
            self.live.add(op)
            self._pending.append((op, table))

    def _visit(self, op: Operation, table: SymbolTable) -> None:
        # An unregistered op might be a symbol table. All of it stays, with whatever its references might mean.
        for user in (op,) if op.is_registered else op.walk():
            for path in (*self._references(user.form.properties), *self._references(user.attributes)):
                self._keep_path(path, table)
        if isinstance(op, SymbolTable):
            self._enter(op)
        elif op.is_registered:
            self._pending += [(nested, table) for region in op.regions for nested in region.ops()]

    def _keep_path(self, path: tuple[str, ...], table: Operation | None) -> None:
        """A reference that does not resolve keeps nothing."""
        found = []
        for name in path:
            if not isinstance(table, SymbolTable) or (symbol := self._symbols.table(table).get(name)) is None:
                return
            found.append((symbol, table))
            table = symbol
        for symbol, owner in found:
            self._keep(symbol, owner)
