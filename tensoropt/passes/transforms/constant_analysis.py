"""Finds the values that are constant on every run, and the blocks that can run at all.

It starts by assuming that nothing runs, and takes back only what it must. So it finds constants that hold round a
loop, or that hold because a branch is never taken.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr, SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.interfaces import CallLike, Forwarding, FunctionLike, RegionBranch
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, is_internal, references_of
from tensoropt.ir.traits import Branch, ReturnLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.constants import materialize
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.simulation import simulate_fold


class Constant(NamedTuple):
    value: Attribute
    package: str  # The dialect that can make an op for it.


class ConstantAnalysis:
    def __init__(self, root: Operation, rewriter: Rewriter) -> None:
        self.constants: dict[Value, Constant | None] = {}  # None for one that varies. One that is never set is missing.
        self.conflicts: set[Value] = set()  # Those that vary since two constants met in them.
        self._root = root
        self._rewriter = rewriter
        self._symbols = SymbolLookup()
        self._live: set[Block] = set()
        self._pending: deque[Operation] = deque()
        self._waiting: set[Operation] = set()
        self._watchers: defaultdict[Value, dict[Operation, None]] = defaultdict(dict)  # Besides the value's users.
        self._calls: defaultdict[Operation, dict[Operation, None]] = defaultdict(dict)  # Of each function.
        self._returns: defaultdict[Operation, dict[Operation, None]] = defaultdict(dict)
        self._targets: dict[RegionBranch, dict[Operation, Sequence[Region | None]]] = {}
        self._ops: dict[tuple[Constant, Type], Operation | None] = {}
        self._escaping = self._find_escaping()
        self._open(root)
        while self._pending:
            self._waiting.remove(op := self._pending.popleft())
            self._visit(op)

    def _find_escaping(self) -> set[Operation | None] | None:
        """The symbols that are referred to other than by a call. None if any may be."""
        escaping: set[Operation | None] = set()
        if not any(is_internal(it, self._root) for it in self._root.walk_inside_out(FunctionLike)):
            return escaping
        for op in self._root.walk():
            if not op.is_registered and len(op.regions) == 1:  # It might be a symbol table.
                return None
            references = references_of(op)
            if references and not (isinstance(op, CallLike) and references == [op.call_target]):
                escaping.update(self._symbols.find(it, scope) for it in references for scope in (op, op.parent or op))
        return escaping

    # Learning.

    def _queue(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self._waiting and op.block in self._live:
                self._waiting.add(op)
                self._pending.append(op)

    def _enter(self, block: Block) -> None:
        if block not in self._live:
            self._live.add(block)
            self._queue(block.ops())

    def _join(self, value: Value, constant: Constant | None) -> None:
        if value in self.constants:
            known = self.constants[value]
            if known is None or (constant is not None and constant.value is known.value):
                return
            if constant is not None:
                self.conflicts.add(value)
            constant = None
        self.constants[value] = constant
        self._queue(value.users)
        self._queue(self._watchers.get(value, ()))

    def _vary(self, values: Iterable[Value]) -> None:
        for value in values:
            self._join(value, None)

    def _forward(self, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        for source, target in zip(sources, targets, strict=True):
            if source in self.constants:
                self._join(target, self.constants[source])

    def _open(self, op: Operation) -> None:
        """Anything may run its regions, on any arguments."""
        for region in op.regions:
            if region.blocks:
                self._vary(region.entry.arguments)
                self._enter(region.entry)

    # Ops.

    def _visit(self, op: Operation) -> None:
        if op.successors:
            self._visit_branch(op)
        if isinstance(op, RegionBranch):
            self._visit_flow(op, op)
        elif isinstance(op, CallLike):
            self._visit_call(op)
        elif op.regions:
            self._vary(op.results)
            if not isinstance(op, FunctionLike) or not self._has_only_known_calls(op):
                self._open(op)
        elif op.results:
            self._visit_computation(op)
        elif op.is_terminator:
            parent = op.parent
            if isinstance(parent, RegionBranch) and isinstance(op, Forwarding):
                self._visit_flow(parent, op)
            elif isinstance(parent, FunctionLike) and isinstance(op, ReturnLike):
                self._returns[parent][op] = None
                for call in self._calls[parent]:
                    self._forward(op.operands, call.results)

    def _has_only_known_calls(self, function: FunctionLike) -> bool:
        return is_internal(function, self._root) and self._escaping is not None and function not in self._escaping

    def _selector(self, op: Operation) -> int | None:
        constant = self.constants.get(op.operands[0]) if op.operands else None
        return constant.value.signed if constant and isinstance(constant.value, IntegerAttr) else None

    def _awaits_selector(self, op: Operation) -> bool:
        return bool(op.operands) and op.operands[0] not in self.constants

    def _visit_branch(self, op: Operation) -> None:
        if self._awaits_selector(op):
            return
        selector = self._selector(op)
        taken = op.taken_successor(selector) if isinstance(op, Branch) and selector is not None else None
        for index, block in enumerate(op.successors):
            if taken in (None, index):
                if isinstance(op, Branch):
                    self._forward(op.successor_operands(index), block.arguments)
                else:
                    self._vary(block.arguments)
                self._enter(block)

    def _visit_flow(self, owner: RegionBranch, source: Operation) -> None:
        if self._awaits_selector(source):
            return
        if owner not in self._targets:
            if _may_leave_unseen(owner):
                self._vary(owner.results)
            self._targets[owner] = {it: flow.targets for flow in owner.flows() for it in flow.sources}
        selector, entries = self._selector(source), [region for region in owner.regions if region.blocks]
        for target in self._targets[owner].get(source, entries):
            if owner.may_go(source, target, selector):
                inputs = owner.inputs(target)
                if isinstance(source, Forwarding):
                    self._forward(source.forwarded, inputs)
                else:
                    self._vary(inputs)
                if target is not None:
                    self._vary(target.entry.arguments[: owner.first_carried])
                    self._enter(target.entry)

    def _visit_call(self, call: CallLike) -> None:
        target = call.call_target
        callee = self._symbols.find(target, call) if isinstance(target, SymbolRefAttr) else None
        if not isinstance(callee, FunctionLike) or callee.is_declaration or not self._root.encloses(callee):
            self._vary(call.results)
            return
        if _may_leave_unseen(callee):
            self._vary(call.results)
        self._calls[callee][call] = None
        self._forward(call.call_arguments, callee.regions[0].entry.arguments)
        self._enter(callee.regions[0].entry)
        for end in self._returns[callee]:
            self._forward(end.operands, call.results)

    def _visit_computation(self, op: Operation) -> None:
        constants = self.constants
        if op.is_constant:
            value = op.constant_value()
            self._join(op.results[0], None if value is None else Constant(value, op.package))
            return
        assumed: dict[Value, Operation] = {}
        for operand in op.operands:
            if operand not in constants:
                return
            constant = constants[operand]
            if (
                constant
                and not (operand.op and operand.op.is_constant)
                and (made := self._op_for(constant, operand.type))
            ):
                assumed[operand] = made
        if all(constants.get(result, True) is None for result in op.results):
            return
        may_fold = assumed or self._rewriter.matcher.candidates(op)[0]
        folded = simulate_fold(op, assumed, self._rewriter) if may_fold else None
        if folded is None:
            self._vary(op.results)
            return
        for result, entry in zip(op.results, folded, strict=True):
            if isinstance(entry, Attribute):
                self._join(result, Constant(entry, op.package))
            elif entry.type is result.type and entry.op is not op:
                self._watchers[entry][op] = None  # A fold may look past the op's own operands.
                self._forward([entry], [result])
            else:
                self._join(result, None)

    def _op_for(self, constant: Constant, type_: Type) -> Operation | None:
        """For a fold to read. It never enters the program, so any dialect's will do."""
        if (constant, type_) not in self._ops:
            makers = (materialize(package, constant.value, type_) for package in (constant.package, "arith"))
            self._ops[constant, type_] = next(filter(None, makers), None)
        return self._ops[constant, type_]


def _may_leave_unseen(op: Operation) -> bool:
    """Whether one of its blocks ends in an op that we do not know, which may give it any results."""
    ends = [block.terminator for region in op.regions for block in region.blocks]
    return any(not end.is_registered and not end.successors for end in ends)
