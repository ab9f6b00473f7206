"""`--sccp`: sparse conditional constant propagation."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import is_removable
from tensoropt.ir.values import Value
from tensoropt.passes.run import PassRun
from tensoropt.passes.transforms.constant_analysis import Constant, ConstantAnalysis
from tensoropt.rewrite.constants import materialize, scope_of
from tensoropt.rewrite.driver import step_rewriter
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet(is_greedy=False)


def sccp(root: Operation, run: PassRun) -> None:
    rewriter = step_rewriter(run.listeners)
    state = rewriter.notes[_Propagation] = _Propagation(root, rewriter)
    for_results, for_arguments = PATTERNS.pick(constant_results, constant_arguments)
    # Only these can make a step fire, or give a reason why it does not.
    candidates = {value for value, constant in state.analysis.constants.items() if constant} | state.analysis.conflicts
    pending = [block for region in root.regions for block in reversed(region.blocks)]
    while pending:
        block = pending.pop()
        for op in block.ops():
            if op.is_constant:
                state.replace_results(op)  # As in mlir-opt, each is made anew at the top of its scope.
            elif not candidates.isdisjoint(op.results):
                rewriter.apply_pattern(for_results, op)
            if op.regions and op.block is not None:
                pending += [nested for region in op.regions for nested in reversed(region.blocks)]
        if block.last is not None and not candidates.isdisjoint(block.arguments):
            rewriter.apply_pattern(for_arguments, block.last)
    rewriter.repair(state.new_users)


class _Propagation:
    def __init__(self, root: Operation, rewriter: Rewriter) -> None:
        self.analysis = ConstantAnalysis(root, rewriter)
        self.new_users: dict[Operation, None] = {}  # The ops with an operand that was no constant before.
        self._rewriter = rewriter
        self._made: dict[tuple[Region, object], Value | None] = {}

    @staticmethod
    def of(op: Operation, rewriter: Rewriter) -> _Propagation:
        if _Propagation not in rewriter.notes:
            rewriter.notes[_Propagation] = _Propagation(op.root, rewriter)
        state: _Propagation = rewriter.notes[_Propagation]
        return state

    def replace_results(self, op: Operation) -> int:
        """Erases the op if it is then dead. Returns how many were constant."""
        assert op.block is not None
        count = self.replace(op.results, op.block)
        if count == len(op.results) and is_removable(op):
            self._rewriter.erase(op)
        return count

    def replace(self, values: Sequence[Value], block: Block) -> int:
        count = 0
        for value in values:
            constant = self.analysis.constants.get(value)
            if constant and (made := self._constant(constant, value, scope_of(block))):
                if value.op is None or not value.op.is_constant:
                    self.new_users.update(dict.fromkeys(value.users))
                self._rewriter.replace_uses(value, made)
                count += 1
        return count

    def _constant(self, constant: Constant, like: Value, scope: Region) -> Value | None:
        key = scope, (constant, like.type)
        if key not in self._made:
            op = materialize(constant.package, constant.value, like.type)
            self._made[key] = self._placed(op, scope) if op else None
        return self._made[key]

    def _placed(self, op: Operation, scope: Region) -> Value | None:
        """Several dialects make the same op."""
        if (scope, op.form) not in self._made:
            op.location = UNKNOWN_LOCATION
            self._made[scope, op.form] = self._rewriter.at_start(scope.entry).insert(op).results[0]
        return self._made[scope, op.form]

    def conflict_among(self, values: Sequence[Value]) -> Skip | None:
        if self.analysis.conflicts.isdisjoint(values):
            return None
        return Skip("different constants may reach it")


@PATTERNS.pattern(Operation)
def constant_results(op: Operation, rewriter: Rewriter) -> Outcome:
    """x = op(...) -> constant c, if x is c on each path that can run."""
    if op.is_constant or not op.results:
        return None
    state = _Propagation.of(op, rewriter)
    return CHANGED if state.replace_results(op) else state.conflict_among(op.results)


@PATTERNS.pattern(Operation)
def constant_arguments(op: Operation, rewriter: Rewriter) -> Outcome:
    """^block(x) -> ^block(x) with constant c for x, if each branch, trip or call that can run passes c.

    It is tried on the block's last op.
    """
    block = op.block
    if op.next is not None or block is None or not block.arguments:
        return None
    state = _Propagation.of(op, rewriter)
    return CHANGED if state.replace(block.arguments, block) else state.conflict_among(block.arguments)
