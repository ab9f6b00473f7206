"""The verifier. It reports the faults that mlir-opt reports, in the same order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from tensoropt.ir.asm_printer import print_op
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.declarations.invariants import verify_block_counts, verify_counts, verify_fields
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.operation import Operation, operands_of
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, SymbolUser
from tensoropt.ir.traits import Branch, HasParent, SingleBlock
from tensoropt.ir.values import Value

_Check = Callable[[Any], None]


def verify(root: Operation) -> None:
    """Raises MlirError with the first fault of each function, or other op that is isolated from above."""
    verifier = _Verifier()
    verifier.verify_op(root)
    verifier.verify_dominance(root, 0)


def verify_structure(op: Operation) -> None:
    """All but dominance, so the op need not be where its operands are."""
    _Verifier().verify_op(op)


class _Plan:
    """What to check of one kind of op."""

    def __init__(self, kind: type[Operation]) -> None:
        # Before the ops inside it: for the first op of a form, and for the others.
        self.first_checks = _checks_of(kind, True)
        self.checks = _checks_of(kind, False)
        self.region_count = len(kind.region_fields)
        self.successor_count = len(kind.successor_fields)
        self.is_isolated = kind.is_isolated
        self.needs_terminators = kind.needs_terminators and kind.is_registered
        self.may_end_block = kind.is_terminator or not kind.is_registered
        self.implicit_terminator = kind.implicit_terminator if issubclass(kind, SingleBlock) else ""
        self.is_symbol_table = issubclass(kind, SymbolTable)
        self.is_symbol_user = issubclass(kind, SymbolUser)
        self.verifies_regions = kind.verify_regions is not Operation.verify_regions


_PLANS: Final[dict[type[Operation], _Plan]] = {}


def _plan_of(op: Operation) -> _Plan:
    kind = op.form.kind
    plan = _PLANS.get(kind)
    if plan is None:
        plan = _PLANS[kind] = _Plan(kind)
    return plan


def _checks_of(kind: type[Operation], is_new_form: bool) -> list[_Check]:
    """In mlir-opt's order."""
    conditions: list[tuple[_Check, bool]] = [
        (_verify_parent, issubclass(kind, HasParent)),
        (_verify_single_blocks, issubclass(kind, SingleBlock)),
        (verify_fields, is_new_form),
        (verify_block_counts, any((field.blocks, field.max_blocks) != (None, None) for field in kind.region_fields)),
        (_verify_is_last, kind.is_terminator),
        (kind.verify, is_new_form and kind.verify is not Operation.verify),
        (_verify_successor_operands, issubclass(kind, Branch)),
        (kind.verify_in_context, kind.verify_in_context is not Operation.verify_in_context),
    ]
    return [check for check, applies in conditions if applies and kind.is_registered]


class _Verifier:
    def __init__(self) -> None:
        self._dominance = Dominance()
        self._symbols = SymbolLookup()
        self._symbol_users: list[SymbolUser] = []
        # Values that plainly dominate the current op have this as their `seen_by`. Only a use of another needs the
        # dominator tree, so a second thread that verifies the same IR costs only time.
        self._mark = object()
        self._marked: list[Value] = []
        self._doubtful_users: list[Operation] = []

    def verify_op(self, op: Operation) -> None:
        self._verify(op, _plan_of(op))

    def _verify(self, op: Operation, plan: _Plan) -> None:
        form = op.form
        # An op's form does not say how many regions and successors it has.
        counts_differ = len(op.regions) != plan.region_count or len(op.successors) != plan.successor_count
        if (counts_differ or not form.signature.is_verified) and op.is_registered:
            verify_counts(op)
        for check in plan.checks if form.is_verified else plan.first_checks:
            check(op)
        form.is_verified = True
        if plan.is_symbol_user:
            assert isinstance(op, SymbolUser)
            self._symbol_users.append(op)
        if op.regions:
            self._verify_regions(op, plan)

    def _verify_regions(self, op: Operation, plan: _Plan) -> None:
        outer_mark, first_doubt, first_user = self._mark, len(self._doubtful_users), len(self._symbol_users)
        if plan.is_isolated:
            self._mark = object()
        isolated: list[Operation] = []
        for region in op.regions:
            if len(region.blocks) > 1 and op.has_graph_regions:
                raise op.error(f"expects graph region #{op.regions.index(region)} to have 0 or 1 blocks")
            if region.blocks and region.blocks[0].predecessors:
                raise MlirError("entry block of region may not have predecessors", op)
        for region in op.regions:
            for block in region.blocks:
                self._verify_block(block, region, op, plan, isolated)
        if isolated:
            self._verify_isolated(isolated)
        self._mark = outer_mark
        if plan.implicit_terminator:
            _verify_implicit_terminators(op, plan.implicit_terminator)
        if plan.is_isolated:
            _verify_isolation(op, self._doubtful_users[first_doubt:])
        if plan.is_symbol_table and isinstance(op, SymbolTable):
            self._symbols.table(op)
            self._verify_symbol_uses(op, self._symbol_users[first_user:])
            del self._symbol_users[first_user:]
        if plan.verifies_regions:
            op.verify_regions()

    def _verify_isolated(self, ops: list[Operation]) -> None:
        errors: list[MlirError] = []
        for op in ops:
            doubts = len(self._doubtful_users)
            try:
                self.verify_op(op)
                self.verify_dominance(op, doubts)
            except MlirError as error:
                errors.append(error)
        raise_together(errors)

    def _verify_symbol_uses(self, table: Operation, users: list[SymbolUser]) -> None:
        faults: dict[Operation, MlirError] = {}
        for user in users:
            try:
                user.verify_symbol_uses(self._symbols)
            except MlirError as error:
                if not _is_in_verbatim_op(user, table):  # That may be a symbol table, or may not.
                    faults[user] = error
        # mlir-opt reports one. It looks at all ops of a region before any inside them, and enters the last one first.
        pending = [*table.regions] if faults else []
        while pending:
            for op in pending.pop().ops():
                if op in faults:
                    raise faults[op]
                pending += op.regions

    def _verify_block(
        self, block: Block, region: Region, parent: Operation, plan: _Plan, isolated: list[Operation]
    ) -> None:
        """Ops that are isolated from above are left for later, in `isolated`."""
        needs_terminator = len(region.blocks) > 1 or plan.needs_terminators
        last = block.last
        if last is None and needs_terminator:
            raise MlirError("empty block: expect at least a terminator", parent)
        mark, outer_count = self._mark, len(self._marked)
        marked = self._marked
        for argument in block.arguments:
            argument.seen_by = mark
            marked.append(argument)
        op = block.first
        while op is not None:
            for operand in operands_of(op):
                if operand.seen_by is not mark:
                    self._doubtful_users.append(op)
                    break
            if op.successors and op is not last:
                raise MlirError("operation with block successors must terminate its parent block", op)
            own_plan = _plan_of(op)
            if op.regions and own_plan.is_isolated:
                isolated.append(op)
            else:
                self._verify(op, own_plan)
            for result in op.results:
                result.seen_by = mark
                marked.append(result)
            op = op.next
        while len(marked) > outer_count:
            marked.pop().seen_by = None
        if last is not None:
            if last.successors and any(successor.region is not region for successor in last.successors):
                raise last.error("branching to block of a different region")
            if needs_terminator and not _plan_of(last).may_end_block:
                raise MlirError(f"block with no terminator, has {print_op(last)}", last)

    def verify_dominance(self, root: Operation, first_doubt: int) -> None:
        """Settles the doubts that arose inside `root`."""
        if len(self._doubtful_users) == first_doubt:
            return
        faults = {
            op: index for op in self._doubtful_users[first_doubt:] if (index := self._undominated(op)) is not None
        }
        del self._doubtful_users[first_doubt:]
        # mlir-opt looks at all ops of a level before any inside them, and enters the last one first.
        pending = [root] if faults else []
        while pending:
            ops = [op for region in pending.pop().regions for op in region.ops()]
            for op in filter(faults.__contains__, ops):
                raise _dominance_error(op, faults[op])
            pending += ops

    def _undominated(self, op: Operation) -> int | None:
        """The first operand that is not available to it."""
        block = op.block
        assert block is not None and block.region is not None
        if not self._dominance.tree(block.region).is_reachable(block):
            return None
        return next((i for i, operand in enumerate(op.operands) if not self._dominance.is_available(operand, op)), None)


def _dominance_error(op: Operation, index: int) -> MlirError:
    error = MlirError(f"operand #{index} does not dominate this use", op)
    operand, here = op.operands[index], op.block
    there = operand.block
    if here is None or here.region is None or there is None or there.region is None:
        return error
    if there.region is here.region:
        relation = "in the same block" if there is here else "in the same region"
    elif there.region.encloses(here):
        relation = "in a parent region"
    else:
        relation = "in a child region" if here.region.encloses(there) else "neither in a parent nor in a child region"
    if operand.op:
        return error.with_note(f"operand defined here (op {relation})", operand.op)
    note = f"operand defined as a block argument (block #{there.region.blocks.index(there)} {relation})"
    return error.with_note(note, there.first or op)


def _is_in_verbatim_op(op: Operation, table: Operation) -> bool:
    parent = op.parent
    while parent is not None and parent is not table and not parent.is_verbatim:
        parent = parent.parent
    return parent is not None and parent is not table


def _verify_is_last(op: Operation) -> None:
    if op.next is not None:
        raise op.error("must be the last operation in the parent block")


def _verify_parent(op: HasParent) -> None:
    parent = op.parent
    if parent is None or parent.name not in op.parent_names:
        several = "to be one of " if len(op.parent_names) > 1 else ""
        raise op.error(f"expects parent op {several}'{', '.join(op.parent_names)}'")


def _verify_single_blocks(op: Operation) -> None:
    for region in op.regions:
        if len(region.blocks) > 1:
            raise op.error(f"expects region #{op.regions.index(region)} to have 0 or 1 blocks")
        if region.blocks and region.blocks[0].first is None and op.needs_terminators:
            raise op.error("expects a non-empty block")


def _verify_implicit_terminators(op: Operation, terminator: str) -> None:
    for region in op.regions:
        last = region.blocks[0].last if region.blocks else None
        if last is not None and last.name != terminator:
            error = op.error(f"expects regions to end with '{terminator}', found '{last.name}'")
            raise error.with_note(f"in custom textual format, the absence of terminator implies '{terminator}'")


def _verify_successor_operands(op: Branch) -> None:
    for index, successor in enumerate(op.successors):
        operands = op.successor_operands(index)
        if len(operands) != len(successor.arguments):
            raise MlirError(
                f"branch has {len(operands)} operands for successor #{index}, "
                f"but target block has {len(successor.arguments)}",
                op,
            )
        for argument, operand in zip(successor.arguments, operands, strict=True):
            if argument.type is not operand.type:
                raise MlirError(f"type mismatch for bb argument #{argument.index} of successor #{index}", op)


def _verify_isolation(op: Operation, users: list[Operation]) -> None:
    for user in users:
        region = next(region for region in op.regions if region.encloses(user.block))
        if not all(region.encloses(operand.block) for operand in user.operands):
            error = user.error("using value defined outside the region")
            raise error.with_note("required by region isolation constraints", op)
