"""The greedy driver. It visits ops in mlir-opt's order, because the order decides the output."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tensoropt.ir.blocks import Region
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import is_removable
from tensoropt.ir.values import Value
from tensoropt.rewrite.constants import ConstantPool
from tensoropt.rewrite.matching import Matcher
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Rewrite, RewriteSet, Skip
from tensoropt.rewrite.regions import SimplificationLevel, erase_unreachable_blocks, simplify_region
from tensoropt.rewrite.rewriter import Rewriter

# Wraps each attempt at a rewrite. It must call its last argument, which gives True if the rewrite fired.
Observer = Callable[[Rewrite, Operation, Callable[[], "bool | Skip"]], "bool | Skip"]


class GreedyOptions:
    """The defaults are those of MLIR's driver, not of `--canonicalize`. A limit of -1 is none."""

    def __init__(
        self,
        *,
        top_down: bool = False,
        region_simplification: SimplificationLevel = "aggressive",
        max_iterations: int = 10,
        max_rewrites: int = -1,
        is_enabled: Callable[[Rewrite], bool] | None = None,
        observer: Observer | None = None,
    ) -> None:
        self.top_down = top_down
        self.region_simplification = region_simplification
        self.max_iterations = max_iterations
        self.max_rewrites = max_rewrites  # In each iteration.
        self.is_enabled = is_enabled  # Filters patterns, not folds.
        self.observer = observer


def apply_greedily(root: Operation, patterns: RewriteSet, options: GreedyOptions) -> bool:
    """Folds, erases and rewrites the ops inside `root` until nothing changes. Returns whether that was reached."""
    matcher = Matcher(patterns, options.is_enabled)
    converged = [_Driver(region, matcher, options).run() for region in root.regions]
    return all(converged)


class _Driver(Rewriter):
    def __init__(self, region: Region, matcher: Matcher, options: GreedyOptions) -> None:
        super().__init__(matcher)
        self._region = region
        self._options = options
        self._worklist: list[Operation] = []  # A stack. An erased op stays in it, and is skipped.

    def run(self) -> bool:
        options, iteration = self._options, 0
        try:
            while iteration != options.max_iterations:
                iteration += 1
                changed = self._seed() | self._drain()
                if options.region_simplification != "disabled":
                    changed |= simplify_region(self._region, self, options.region_simplification)
                if not changed:
                    return True
            return False
        finally:
            self._clear()

    def notify_changed(self, op: Operation) -> None:
        """Queues the op, then its ancestors, which therefore come up first."""
        scope = self._region
        current: Operation | None = op
        while current is not None and (block := current.block) is not None and (region := block.region) is not None:
            if not current.is_queued:
                current.is_queued = True
                self._worklist.append(current)
            current = None if region is scope else region.parent

    def notify_erased(self, op: Operation) -> None:
        # A producer that is left with one user, or none, may now simplify.
        for operand in op.operands:
            if operand.op is not None and len(operand.users) <= 2:
                self.notify_changed(operand.op)

    def _clear(self) -> None:
        for op in self._worklist:
            op.is_queued = False
        self._worklist.clear()

    def _seed(self) -> bool:
        """Queues every op and hoists constants. Returns whether it then erased unreachable blocks."""
        self._clear()
        branching: list[Region] = []
        self._seed_region(self._region, ConstantPool(), branching)
        if self._options.top_down:
            self._worklist.reverse()
        erased = [erase_unreachable_blocks(region, self) for region in branching]
        return any(erased)

    def _seed_region(self, region: Region, constants: ConstantPool, branching: list[Region]) -> None:
        if len(region.blocks) > 1:
            branching.append(region)
        worklist, top_down = self._worklist, self._options.top_down
        for block in region.blocks:
            is_first = True
            for op in block:
                if op.is_constant and (first := constants.add(op)) is not op:
                    self.replace(op, first.results)
                    continue
                if op.regions and not top_down:
                    for nested in op.regions:
                        self._seed_region(nested, constants, branching)
                if is_first:
                    self.notify_changed(op)
                    is_first = op.block is not block
                elif not op.is_queued:  # Its ancestors were queued with the block's first op.
                    op.is_queued = True
                    worklist.append(op)
                if op.regions and top_down:
                    for nested in op.regions:
                        self._seed_region(nested, constants, branching)

    def _drain(self) -> bool:
        worklist, candidates = self._worklist, self.matcher.candidates
        observer, rewrites_left = self._options.observer, self._options.max_rewrites
        changed = False
        while worklist and rewrites_left:
            op = worklist.pop()
            op.is_queued = False
            if op.block is None:
                continue
            for result in op.results:
                if result.users:
                    break
            else:
                if is_removable(op):
                    self.erase(op)
                    changed = True
                    continue
            folds, patterns = candidates(op)
            if folds and self._try(folds, self._apply_fold, op, observer):
                changed = True
            elif patterns and self._try(patterns, self._apply_pattern, op, observer):
                changed = True
                rewrites_left -= 1
        return changed

    def _try(
        self,
        rewrites: list[Rewrite],
        apply: Callable[[Rewrite, Operation], bool | Skip],
        op: Operation,
        observer: Observer | None,
    ) -> bool:
        for rewrite in rewrites:
            fired = apply(rewrite, op) if observer is None else observer(rewrite, op, partial(apply, rewrite, op))
            if fired is True:
                return True
        return False

    def _apply_fold(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        folded: Folded = rewrite.function(op)
        if folded is None or isinstance(folded, Skip):
            return folded or False
        if folded is CHANGED:
            self.notify_changed(op)
            return True
        replacements = self.rewriting(op).materialize(op, folded)
        if replacements is not None:
            self.replace(op, replacements)
        return replacements is not None

    def _apply_pattern(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        outcome: Outcome = rewrite.function(op, self.rewriting(op))
        if outcome is None or isinstance(outcome, Skip):
            return outcome or False
        if isinstance(outcome, Value):
            self.replace(op, [outcome])
        elif isinstance(outcome, Operation):
            self.replace(op, (outcome if outcome.block else self.before(op).insert(outcome)).results)
        elif outcome is not CHANGED:
            self.replace(op, outcome)
        return True
