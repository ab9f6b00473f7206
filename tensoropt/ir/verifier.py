"""The verifier. It reports the faults that mlir-opt reports, in the same order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tensoropt.ir.asm_printer import print_op
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.declarations.invariants import verify_block_counts, verify_counts, verify_fields
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, SymbolUser
from tensoropt.ir.traits import Branch, HasParent, SingleBlock
from tensoropt.ir.values import Value

_Check = Callable[[Any], None]
_CHECKS: dict[tuple[type[Operation], bool], tuple[_Check, ...]] = {}


def verify(root: Operation) -> None:
    """Raises MlirError with the first fault of each function, or other op that is isolated from above."""
    verifier = _Verifier()
    verifier.verify_op(root)
    verifier.verify_dominance(root, 0)


def _checks_of(kind: type[Operation], is_new_form: bool) -> tuple[_Check, ...]:
    """What to check of such an op before the ops inside it, in mlir-opt's order."""
    if (known := _CHECKS.get((kind, is_new_form))) is not None:
        return known
    conditions: list[tuple[_Check, bool]] = [
        (verify_counts, is_new_form),
        (_verify_part_counts, bool(kind.region_fields or kind.successor_fields)),
        (_verify_parent, issubclass(kind, HasParent)),
        (_verify_single_blocks, issubclass(kind, SingleBlock)),
        (verify_fields, is_new_form),
        (verify_block_counts, any((field.blocks, field.max_blocks) != (None, None) for field in kind.region_fields)),
        (_verify_is_last, kind.is_terminator),
        (kind.verify, is_new_form),
        (_verify_successor_operands, issubclass(kind, Branch)),
        (kind.verify_in_context, kind.verify_in_context is not Operation.verify_in_context),
    ]
    checks = _CHECKS[kind, is_new_form] = tuple([it for it, applies in conditions if applies and kind.is_registered])
    return checks


class _Verifier:
    def __init__(self) -> None:
        self._dominance = Dominance()
        self._symbols = SymbolLookup()
        self._symbol_users: list[SymbolUser] = []
        # Values that plainly dominate the current op. Only a use of another needs the dominator tree.
        self._visible: set[Value] = set()
        self._doubtful_users: list[Operation] = []
        self._checks: dict[Form, tuple[_Check, ...]] = {}  # What is left to do for a form's further ops.

    def verify_op(self, op: Operation) -> None:
        form = op.form
        checks = self._checks.get(form)
        if checks is None:
            _verify_part_counts(op)
            for check in _checks_of(type(op), not form.is_verified):
                check(op)
            form.is_verified = True
            if isinstance(op, SymbolUser):
                self._symbol_users.append(op)
            else:
                self._checks[form] = _checks_of(type(op), False)
        else:
            if op.successors or not op.region_fields:
                _verify_part_counts(op)
            for check in checks:
                check(op)
        if op.regions:
            self._verify_regions(op)

    def _verify_regions(self, op: Operation) -> None:
        outer_visible, first_doubt, first_user = self._visible, len(self._doubtful_users), len(self._symbol_users)
        if op.is_isolated:
            self._visible = set()
        isolated: list[Operation] = []
        for region in op.regions:
            if len(region.blocks) > 1 and op.has_graph_regions:
                raise op.error(f"expects graph region #{op.regions.index(region)} to have 0 or 1 blocks")
            if region.blocks and region.blocks[0].predecessors:
                raise MlirError("entry block of region may not have predecessors", op)
        for region in op.regions:
            for block in region.blocks:
                self._verify_block(block, region, op, isolated)
        if isolated:
            self._verify_isolated(isolated)
        self._visible = outer_visible
        if isinstance(op, SingleBlock) and op.implicit_terminator:
            _verify_implicit_terminators(op)
        if op.is_isolated:
            _verify_isolation(op, self._doubtful_users[first_doubt:])
        if isinstance(op, SymbolTable):
            self._symbols.table(op)
            self._verify_symbol_uses(op, self._symbol_users[first_user:])
            del self._symbol_users[first_user:]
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
                faults[user] = error
        # mlir-opt reports one. It looks at all ops of a region before any inside them, and enters the last one first.
        pending = [*table.regions] if faults else []
        while pending:
            for op in pending.pop().ops():
                if op in faults:
                    raise faults[op]
                pending += op.regions

    def _verify_block(self, block: Block, region: Region, parent: Operation, isolated: list[Operation]) -> None:
        """Ops that are isolated from above are left for later, in `isolated`."""
        needs_terminator = len(region.blocks) > 1 or (parent.needs_terminators and parent.is_registered)
        last = block.last
        if last is None and needs_terminator:
            raise MlirError("empty block: expect at least a terminator", parent)
        visible = self._visible
        defined: list[Value] = [*block.arguments]
        visible.update(defined)
        known_checks = self._checks
        op = block.first
        while op is not None:
            for operand in op.operands:
                if operand not in visible:
                    self._doubtful_users.append(op)
                    break
            if not op.regions and not op.successors and (checks := known_checks.get(op.form)) is not None:
                for check in checks:
                    check(op)
            elif op.successors and op is not last:
                raise MlirError("operation with block successors must terminate its parent block", op)
            elif op.regions and op.is_isolated:
                isolated.append(op)
            else:
                self.verify_op(op)
            for result in op.results:
                visible.add(result)
                defined.append(result)
            op = op.next
        visible.difference_update(defined)
        if last is not None:
            if last.successors and any(successor.region is not region for successor in last.successors):
                raise last.error("branching to block of a different region")
            if needs_terminator and last.is_registered and not last.is_terminator:
                raise MlirError(f"block with no terminator, has {print_op(last)}", last)

    def verify_dominance(self, root: Operation, first_doubt: int) -> None:
        """Settles the doubts that arose inside `root`."""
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


def _verify_part_counts(op: Operation) -> None:
    """An op's form does not say how many regions and successors it has."""
    counts_differ = len(op.regions) != len(op.region_fields) or len(op.successors) != len(op.successor_fields)
    if counts_differ and op.is_registered:
        verify_counts(op)


def _verify_is_last(op: Operation) -> None:
    if op.next is not None:
        raise op.error("must be the last operation in the parent block")


def _verify_parent(op: HasParent) -> None:
    parent = op.parent
    if parent is None or parent.name not in op.parent_names:
        several = "to be one of " if len(op.parent_names) > 1 else ""
        raise op.error(f"expects parent op {several}'{', '.join(op.parent_names)}'")


def _verify_single_blocks(op: SingleBlock) -> None:
    for region in op.regions:
        if len(region.blocks) > 1:
            raise op.error(f"expects region #{op.regions.index(region)} to have 0 or 1 blocks")
        if region.blocks and region.blocks[0].first is None and op.needs_terminators:
            raise op.error("expects a non-empty block")


def _verify_implicit_terminators(op: SingleBlock) -> None:
    for region in op.regions:
        last = region.blocks[0].last if region.blocks else None
        if last is not None and last.name != op.implicit_terminator:
            error = op.error(f"expects regions to end with '{op.implicit_terminator}', found '{last.name}'")
            raise error.with_note(
                f"in custom textual format, the absence of terminator implies '{op.implicit_terminator}'"
            )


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
