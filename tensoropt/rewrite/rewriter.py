"""Changes IR on behalf of a pattern, and tells the driver what changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import Value
from tensoropt.rewrite.constants import materialize
from tensoropt.rewrite.matching import Matcher
from tensoropt.rewrite.patterns import CHANGED, REPAIRS, Folded, Outcome, Rewrite, RewriteSet, Skip

_Op = TypeVar("_Op", bound=Operation)


class Rewriter:
    """On its own it just makes the changes. The greedy driver's subclass also revisits the ops that they touch."""

    def __init__(self, matcher: Matcher | None = None) -> None:
        self.matcher = matcher or Matcher(RewriteSet())
        self.origin: Operation | None = None  # New ops take its location.
        self.notes: dict[object, Any] = {}  # What patterns have learnt, for as long as this run lasts.
        self.changes_rounding = False  # Set by a step of a script that, this time, adds up floats in another order.
        self._block: Block | None = None
        self._before: Operation | None = None

    def notify_changed(self, op: Operation) -> None:
        """The op is new, moved or modified. Call it after changing an op directly."""

    def notify_erased(self, op: Operation) -> None:
        """The op is about to go, and still has its operands."""

    def remark(self, figures: str) -> None:
        """Tells `--explain` why the pattern that is about to fire does so."""

    # Where new ops go.

    def rewriting(self, op: Operation) -> Self:
        self.origin, self._block, self._before = op, op.block, op
        return self

    def before(self, op: Operation) -> Self:
        self._block, self._before = op.block, op
        return self

    def after(self, op: Operation) -> Self:
        self._block, self._before = op.block, op.next
        return self

    def at_start(self, block: Block) -> Self:
        self._block, self._before = block, block.first
        return self

    def at_end(self, block: Block) -> Self:
        self._block, self._before = block, None
        return self

    @property
    def position(self) -> tuple[Block | None, Operation | None]:
        return self._block, self._before

    def back_at(self, position: tuple[Block | None, Operation | None]) -> Self:
        self._block, self._before = position
        return self

    # Making ops.

    def insert(self, op: _Op) -> _Op:
        """Places a new op, with whatever its regions hold."""
        self._place(op)
        for new in op.walk() if op.regions else (op,):
            if new.offset == NO_OFFSET and self.origin is not None:
                new.offset, new.location = self.origin.offset, new.location or self.origin.location
            self.notify_changed(new)
        return op

    def _place(self, op: Operation) -> None:
        assert self._block is not None
        self._block.insert(op, self._before)

    def clone(self, op: _Op, values: dict[Value, Value] | None = None) -> _Op:
        """Inserts a copy. `values` substitutes operands, and gains the copy's results."""
        return self.insert(Cloner(values).op(op))

    def insert_folded(self, op: Operation) -> Value:
        """The result of a new op, or what that folds to, as MLIR's `createOrFold` gives."""
        self._place(op)
        folded = self.fold(op)
        while folded is CHANGED:
            folded = self.fold(op)
        replacements = self.materialize(op, folded)
        assert op.block is not None
        op.block.remove(op)
        if replacements is None:
            return self.insert(op).results[0]
        op.erase()
        return replacements[0]

    def fold(self, op: Operation) -> Folded:
        """What the op's first successful fold gives."""
        for rewrite in self.matcher.candidates(op)[0]:
            folded: Folded = rewrite.function(op)
            if folded is not None and not isinstance(folded, Skip):
                return folded
        return None

    def materialize(self, op: Operation, folded: Folded) -> list[Value] | None:
        """The values for a fold's results, inserting constants. None if one cannot be made."""
        if folded is None or folded is CHANGED or isinstance(folded, Skip):
            return None
        entries = [folded] if isinstance(folded, Value | Attribute) else folded
        made = [
            entry if isinstance(entry, Value) else materialize(op.package, entry, type_)
            for entry, type_ in zip(entries, op.result_types, strict=True)
        ]
        for it, type_ in zip(made, op.result_types, strict=True):
            # In a graph region an op can be its own operand. And some ops accept operands of merely compatible types.
            if it is None or (isinstance(it, Value) and (it.op is op or it.type is not type_)):
                return None
        return [it if isinstance(it, Value) else self.insert(it).results[0] for it in made if it is not None]

    # Running rewrites. Each gives True if it fired.

    def apply_fold(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        try:
            folded: Folded = rewrite.function(op)
        except Exception as error:
            raise rewrite.failure(error, op) from error
        if folded is None or isinstance(folded, Skip):
            return folded or False
        if folded is CHANGED:
            self.notify_changed(op)
            return True
        replacements = self.rewriting(op).materialize(op, folded)
        if replacements is not None:
            block = op.block
            self.replace(op, replacements)
            if op.closes_cycle and block is not None:
                self.matcher.guard_cycles(block)
        return replacements is not None

    def apply_pattern(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        self.origin, self._block, self._before = op, op.block, op
        try:
            outcome: Outcome = rewrite.function(op, self)
            if outcome is None or isinstance(outcome, Skip):
                return outcome or False
            if isinstance(outcome, Value):
                if outcome.op is op:  # In a graph region an op can be its own operand.
                    return False
                self.replace(op, [outcome])
            elif isinstance(outcome, Operation):
                self.replace(op, (outcome if outcome.block else self.before(op).insert(outcome)).results)
            elif outcome is not CHANGED:
                self.replace(op, outcome)
        except Exception as error:
            raise rewrite.failure(error, op) from error
        return True

    def apply_first(self, patterns: RewriteSet, op: Operation) -> bool:
        """Tries those that are for the op's kind, without their filters."""
        return any(self.apply_pattern(rewrite, op) is True for rewrite in patterns.for_kind(type(op)))

    def repair(self, ops: Iterable[Operation]) -> None:
        """Makes those valid again whose verifiers refuse an operand that became constant."""
        for op in ops:
            for rewrite in self.matcher.candidates(op)[1]:
                if op.block is not None and rewrite in REPAIRS.rewrites:
                    self.apply_pattern(rewrite, op)

    # Changing ops.

    def update(self, op: Operation, **fields: object) -> None:
        """Sets operand groups and properties by name."""
        op.update(**fields)
        self.notify_changed(op)

    def set_operand(self, op: Operation, index: int, value: Value) -> None:
        op.set_operand(index, value)
        self.notify_changed(op)

    def set_type(self, value: Value, type_: Type) -> None:
        value.set_type(type_)
        if value.op is not None:
            self.notify_changed(value.op)

    def replace_uses(self, old: Value, new: Value, only_in: Callable[[Operation], bool] | None = None) -> None:
        for user in old.replace_uses_with(new, only_in):
            self.notify_changed(user)

    def replace(self, op: Operation, values: Iterable[Value]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self.replace_uses(result, value)
        self.erase(op)

    def erase(self, op: Operation) -> None:
        """Nested ops go first, last to first."""
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                for nested in reversed(block):
                    self.erase(nested)
        if self._before is op:
            self._before = op.next
        self.notify_erased(op)
        op.drop_uses()
        if op.block is not None:
            op.block.remove(op)

    def move(self, op: Operation) -> None:
        """To where new ops go."""
        assert self._block is not None
        op.move_to(self._block, self._before)
        self.notify_changed(op)

    # Changing blocks.

    def inline_block(self, source: Block, arguments: Sequence[Value] = ()) -> None:
        """Moves all its ops, terminator included, to where new ops go, and removes the block."""
        for argument, value in zip(source.arguments, arguments, strict=True):
            self.replace_uses(argument, value)
        for op in source:
            self.move(op)
        self.erase_block(source)

    def erase_block(self, block: Block) -> None:
        for op in reversed(block):
            self.erase(op)
        if block.region is not None:
            block.region.blocks.remove(block)
            block.region = None
