"""Which functions call which, and how often each is still referred to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.interfaces import CallLike, FunctionLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, is_internal, references_of


class CallGraph:
    """Its edges are those of the program as it was given. Its counts of uses follow the changes."""

    def __init__(self, root: Operation) -> None:
        self._symbols = SymbolLookup()
        functions = [op for op in root.walk() if isinstance(op, FunctionLike) and not op.is_declaration]
        self.callees = {it: dict.fromkeys(self._called_by(it)) for it in functions}
        self.hosts = {it.ancestor(FunctionLike) for it in functions}  # Those with other functions inside.
        self._internal = {it for it in functions if is_internal(it, root)}
        self._uses: dict[Operation, Counter[Operation]] = {}  # Of internal functions, by each function and by the root.
        self._totals: Counter[Operation] = Counter()
        for owner in dict.fromkeys([root, *functions]):
            self.recount(owner)

    def _called_by(self, function: FunctionLike) -> Iterator[FunctionLike]:
        calls = [op for op in _own_ops(function) if isinstance(op, CallLike)]
        return filter(None, map(self.callee_of, calls))

    def callee_of(self, call: CallLike) -> FunctionLike | None:
        """If it is named, and has a body."""
        target = call.call_target
        callee = self._symbols.find(target, call) if isinstance(target, SymbolRefAttr) else None
        return callee if isinstance(callee, FunctionLike) and not callee.is_declaration else None

    def calls_in(self, blocks: Iterable[Block]) -> Iterator[CallLike]:
        """In the order in which mlir-opt takes them: a block's own, and then those nested in it, from the last."""
        pending = list(blocks)
        while pending:
            for op in pending.pop().ops():
                if isinstance(op, CallLike):
                    yield op
                elif op.regions and not isinstance(op, FunctionLike):
                    pending += [block for region in op.regions for block in region.blocks]

    def components(self) -> list[list[FunctionLike]]:
        """The sets of functions that call each other, callees first, by Tarjan's algorithm."""
        found: list[list[FunctionLike]] = []
        lowest: dict[FunctionLike, int] = {}  # The lowest place on the stack that each reaches.
        stack: list[FunctionLike] = []
        path: list[tuple[FunctionLike | None, int, Iterator[FunctionLike]]] = [(None, -1, iter(self.callees))]
        while path:
            function, place, callees = path[-1]
            reached = next((it for it in callees if it in self.callees), None)
            if reached is not None and reached not in lowest:
                lowest[reached] = len(stack)
                path.append((reached, len(stack), iter(self.callees[reached])))
                stack.append(reached)
                continue
            if reached is None:
                path.pop()
                if function is not None and lowest[function] == place:
                    found.append(stack[place:][::-1])
                    lowest.update(dict.fromkeys(stack[place:], len(self.callees)))
                    del stack[place:]
                function, reached = path[-1][0] if path else None, function
            if function is not None and reached is not None:
                lowest[function] = min(lowest[function], lowest[reached])
        return found

    # Uses.

    def use_count(self, function: FunctionLike) -> int | None:
        """None if it may be used from outside."""
        return self._totals[function] if function in self._internal else None

    def recount(self, owner: Operation) -> None:
        self._totals.subtract(self._uses.get(owner, ()))
        self._uses[owner] = Counter()
        if self._internal:
            self._add(owner, self._named_by(_own_ops(owner)))

    def note_inlining(self, call: CallLike, callee: FunctionLike, caller: Operation) -> None:
        """Before the call is erased."""
        self._add(caller, self._uses[callee].copy())
        self._add(caller, Counter({it: -count for it, count in self._named_by([call]).items()}))

    def forget(self, function: FunctionLike) -> None:
        self._totals.subtract(self._uses.pop(function))

    def _add(self, owner: Operation, uses: Counter[Operation]) -> None:
        self._uses[owner].update(uses)
        self._totals.update(uses)

    def _named_by(self, ops: Iterable[Operation]) -> Counter[Operation]:
        """Looks through ops that might be symbol tables, so that a function stays if in doubt."""
        found = [
            self._symbols.find(reference, table)
            for op in ops
            for reference in references_of(op)
            for table in (op.ancestor(SymbolTable), op)
            if isinstance(table, SymbolTable)
        ]
        return Counter([it for it in found if it is not None and it in self._internal])


def _own_ops(owner: Operation) -> Iterator[Operation]:
    """It and the ops inside it, but for other functions that have bodies."""
    pending = [owner]
    while pending:
        op = pending.pop()
        if op is owner or not isinstance(op, FunctionLike) or op.is_declaration:
            yield op
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    pending += reversed(block.ops())
