"""The greedy driver. It visits ops in mlir-opt's order, because the order decides the output."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Final, TypeVar

from tensoropt.ir.blocks import Region
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.dominance import is_graph_region
from tensoropt.ir.operation import WIDE, Operation, operands_of
from tensoropt.ir.traits import is_removable
from tensoropt.ir.uniquer import note_erased_op
from tensoropt.ir.values import Value
from tensoropt.rewrite.constants import ConstantPool
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.matching import Matcher, shared_matcher
from tensoropt.rewrite.patterns import Rewrite, RewriteSet, Skip
from tensoropt.rewrite.regions import SimplificationLevel, erase_unreachable_blocks, simplify_region
from tensoropt.rewrite.rewriter import Rewriter

_Op = TypeVar("_Op", bound=Operation)

_PROMPT_VISITS: Final = 8  # How often a wide op is visited in its turn, in one sweep.
_NO_PATTERNS: Final = RewriteSet()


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
        listeners: Sequence[RewriteListener] = (),
        notes: dict[object, Any] | None = None,
    ) -> None:
        self.top_down = top_down
        self.region_simplification = region_simplification
        self.max_iterations = max_iterations
        self.max_rewrites = max_rewrites  # In each iteration.
        self.is_enabled = is_enabled  # Filters patterns, not folds.
        self.listeners = listeners
        self.notes = notes  # For runs that share the rewriter's.


def apply_greedily(root: Operation, patterns: RewriteSet, options: GreedyOptions) -> bool:
    """Folds, erases and rewrites the ops inside `root` until nothing changes. Returns whether that was reached."""
    matcher = Matcher(patterns, options.is_enabled) if options.is_enabled else shared_matcher(patterns)
    converged = True
    for region in root.regions:
        if options.listeners:
            converged &= _ObservedDriver(region, matcher, options).run()
        else:
            parts = _independent_parts(region, matcher) if options.max_rewrites < 0 else [region]
            converged &= _run_as_one([_Driver(part, matcher, options) for part in parts])
    return converged


def _independent_parts(region: Region, matcher: Matcher) -> list[Region]:
    """Of a module, its functions' bodies. Each is swept only until it is done, and while it is in the CPU's cache."""
    if len(region.blocks) != 1:
        return [region]
    op = region.blocks[0].first
    parts: list[Region] = []
    while op is not None:
        if op.results or op.operands or (op.regions and not op.is_isolated) or is_removable(op):
            return [region]
        folds, patterns = matcher.candidates(op)
        if folds or patterns:
            return [region]
        for nested in op.regions:
            parts += _independent_parts(nested, matcher)
        op = op.next
    return parts


def _run_as_one(drivers: list[_Driver]) -> bool:
    """With the outcome of one driver over all their regions."""
    converged, sweeps, behind = True, 0, drivers
    while behind:
        for driver in behind:
            converged &= driver.run()
            sweeps = max(sweeps, driver.sweeps)
        # Dropping a block argument is no reason for a further sweep, but one that is made anyway may gain from it.
        behind = [driver for driver in drivers if driver.may_have_cycles and driver.sweeps < sweeps]
    return converged


def apply_by_walk(
    root: Operation,
    patterns: RewriteSet,
    listeners: Sequence[RewriteListener] = (),
    *,
    backwards: bool = False,
    notes: dict[object, Any] | None = None,
) -> None:
    """Tries the patterns once on each op inside `root`, nested ops first. It neither folds nor erases dead ops."""
    driver = _ObservedDriver if listeners else _Driver
    for region in root.regions:
        driver(region, shared_matcher(patterns), GreedyOptions(listeners=listeners, notes=notes)).walk(backwards)


def apply_to_nested_ops(root: Operation, patterns: RewriteSet, options: GreedyOptions) -> bool:
    """For a root that is not isolated. One worklist is drained: no constant is hoisted, and no region simplified."""
    occupied = [region for region in root.regions if any(block.first for block in region.blocks)]
    if not occupied:
        return True
    # As in mlir-opt, changes spread within the least region that holds all the ops.
    scope = root.block.region if occupied[1:] and root.block else None
    return _ConfinedDriver(scope or occupied[0], shared_matcher(patterns), options).run_from(root)


def apply_to_ops(ops: Sequence[Operation], patterns: RewriteSet) -> list[Operation]:
    """Folds, erases and rewrites these ops and the new ones that this makes, but no others. Gives the new ones."""
    return _StrictDriver(Region(), shared_matcher(patterns), GreedyOptions()).run_on(ops)


def step_rewriter(listeners: Sequence[RewriteListener]) -> Rewriter:
    """For a pass that applies its patterns in an order of its own, with `Rewriter.apply_first`."""
    matcher = shared_matcher(_NO_PATTERNS)
    return _ObservedSteps(Region(), matcher, GreedyOptions(listeners=listeners)) if listeners else Rewriter(matcher)


class _Driver(Rewriter):
    def __init__(self, region: Region, matcher: Matcher, options: GreedyOptions) -> None:
        super().__init__(matcher)
        if options.notes is not None:
            self.notes = options.notes
        self._region = region
        self._options = options
        self._worklist: list[Operation] = []  # A stack. An erased op stays in it, and is skipped.
        self._postponed: list[Operation] = []  # Wide ops, which wait until the worklist is empty.
        self.may_have_cycles = False
        self.sweeps = 0

    def run(self) -> bool:
        options = self._options
        try:
            while self.sweeps != options.max_iterations:
                self.sweeps += 1
                changed = self._seed() | self._drain()
                # A sweep that changed nothing has seen each op alive. Only a cycle can then still be dead.
                if options.region_simplification != "disabled" and (changed or self.may_have_cycles):
                    changed |= simplify_region(self._region, self, options.region_simplification)
                if not changed:
                    return True
            self._repair()
            return False
        finally:
            self._clear()

    def walk(self, backwards: bool) -> None:
        try:
            self._walk_region(self._region, backwards)
        finally:
            self._clear()

    def _walk_region(self, region: Region, backwards: bool) -> None:
        if is_graph_region(region) and any(op.results for op in region.ops()):
            self.matcher.guard_cycles(region.entry)
        ops = [op for block in region.blocks for op in block.ops()]
        for op in ops[::-1] if backwards else ops:
            for nested in op.regions:
                self._walk_region(nested, backwards)
            for rewrite in self.matcher.candidates(op)[1]:
                if op.block is None or self.apply_pattern(rewrite, op) is True:
                    break

    def _repair(self) -> None:
        """A run that is cut short may not have come back to an op that it made invalid."""
        self.repair([nested for outer in self._region.ops() for nested in outer.walk()])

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
        for operand in operands_of(op):
            if operand.op is not None and operand.user_count <= 2:
                self.notify_changed(operand.op)

    def _clear(self) -> None:
        for waiting in (self._worklist, self._postponed):
            for op in waiting:
                op.is_queued = False
            waiting.clear()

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
            self.may_have_cycles = True
        elif is_graph_region(region) and any(op.results for op in region.ops()):
            self.may_have_cycles = True
            self.matcher.guard_cycles(region.entry)
        worklist, top_down = self._worklist, self._options.top_down
        for block in region.blocks:
            has_queued_ancestors = False
            following = block.first
            while following is not None:
                op, following = following, following.next
                if op.form.signature.is_constant and (first := constants.add(op)) is not op:
                    self.replace(op, first.results)
                    continue
                if not top_down:
                    for nested in op.regions:
                        self._seed_region(nested, constants, branching)
                if not (top_down or has_queued_ancestors):
                    self.notify_changed(op)
                    has_queued_ancestors = op.block is block
                elif not op.is_queued:
                    op.is_queued = True
                    worklist.append(op)
                if top_down:
                    for nested in op.regions:
                        self._seed_region(nested, constants, branching)

    def _drain(self) -> bool:
        worklist, matcher = self._worklist, self.matcher
        patterns_left = self._options.max_rewrites
        guard = _LoopGuard(len(worklist))
        wide_visits: dict[Operation, int] = {}
        changed = False
        while (worklist or self._postponed) and patterns_left:
            op = worklist.pop() if worklist else self._postponed.pop()
            form = op.form
            if len(form.operand_types) + len(form.result_types) > WIDE and worklist:
                # Each change near it queues it again, and each visit goes over all its values.
                wide_visits[op] = wide_visits.get(op, 0) + 1
                if wide_visits[op] > _PROMPT_VISITS:
                    self._postponed.append(op)
                    continue
            op.is_queued = False
            if op.block is None:
                continue
            for result in op.results:
                if result.is_used:
                    break
            else:
                if not form.signature.is_terminator and is_removable(op):
                    self.erase(op)
                    changed = True
                    continue
            folds, patterns = matcher.candidates(op)
            for rewrite in folds:
                if self.apply_fold(rewrite, op) is True:
                    break
            else:
                for rewrite in patterns:
                    if self.apply_pattern(rewrite, op) is True:
                        patterns_left -= 1
                        break
                else:
                    continue
            changed = True
            guard.count(rewrite, op)
            self._release_if_erased(op)
        return changed

    def _release_if_erased(self, op: Operation) -> None:
        """Its results refer back to it, and commands collect no garbage."""
        if op.block is None and not self._options.listeners:
            op.results = ()
            note_erased_op()


class _StrictDriver(_Driver):
    def run_on(self, ops: Sequence[Operation]) -> list[Operation]:
        self._allowed: dict[Operation, None] = dict.fromkeys(ops)
        for op in ops:
            self.notify_changed(op)
        try:
            self._drain()
        finally:
            self._clear()
        return [op for op in list(self._allowed)[len(ops) :] if op.block is not None]

    def insert(self, op: _Op) -> _Op:
        self._allowed[op] = None
        return super().insert(op)

    def notify_changed(self, op: Operation) -> None:
        if op in self._allowed and not op.is_queued:
            op.is_queued = True
            self._worklist.append(op)


class _ObservedDriver(_Driver):
    """A class of its own, so that listening costs nothing when nobody listens."""

    def apply_fold(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        return self._observed(rewrite, op, partial(Rewriter.apply_fold, self, rewrite, op))

    def apply_pattern(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        return self._observed(rewrite, op, partial(Rewriter.apply_pattern, self, rewrite, op))

    def _observed(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        for listener in self._options.listeners:
            run = partial(listener.attempt, rewrite, op, run)
        return run()

    def remark(self, figures: str) -> None:
        for listener in self._options.listeners:
            listener.remarking(figures)

    def insert(self, op: _Op) -> _Op:
        super().insert(op)
        for listener in self._options.listeners:
            listener.inserted(op)
        return op

    def update(self, op: Operation, **fields: object) -> None:
        for listener in self._options.listeners:
            listener.updating(op)
        super().update(op, **fields)

    def set_operand(self, op: Operation, index: int, value: Value) -> None:
        for listener in self._options.listeners:
            listener.updating(op)
        super().set_operand(op, index, value)

    def replace_uses(self, old: Value, new: Value, only_in: Callable[[Operation], bool] | None = None) -> None:
        for listener in self._options.listeners:
            listener.replacing(old, new)
        super().replace_uses(old, new, only_in)

    def replace(self, op: Operation, values: Iterable[Value]) -> None:
        replacements = list(values)
        for listener in self._options.listeners:
            listener.replacing_op(op, replacements)
        super().replace(op, replacements)

    def erase(self, op: Operation) -> None:
        for listener in self._options.listeners:
            listener.erasing(op)
        super().erase(op)


class _ObservedSteps(_ObservedDriver):
    def notify_changed(self, op: Operation) -> None:
        """Nothing is visited again."""


class _ConfinedDriver(_ObservedDriver):
    """Its region uses values from outside, whose producers it must leave alone."""

    def run_from(self, root: Operation) -> bool:
        try:
            for op in root.walk_inside_out(Operation):
                for region in op.regions:
                    if is_graph_region(region):
                        self.matcher.guard_cycles(region.entry)
                if op is not root:
                    op.is_queued = True
                    self._worklist.append(op)
            self._drain()
            converged = all(op.block is None for op in self._worklist + self._postponed)
            if not converged:
                self._repair()
            return converged
        finally:
            self._clear()

    def notify_changed(self, op: Operation) -> None:
        current: Operation | None = op
        while current is not None and current.block is not None:
            if current.block.region is self._region:
                super().notify_changed(op)
                return
            current = current.parent


class _LoopGuard:
    """Stops rewrites that undo each other. New ops keep their origin's offset, so a loop keeps hitting one place."""

    def __init__(self, op_count: int) -> None:
        self._limit = self._unwatched = 1000 + 10 * op_count
        self._history: dict[int, list[str]] = {}

    def count(self, rewrite: Rewrite, op: Operation) -> None:
        if self._unwatched:
            self._unwatched -= 1
            return
        history = self._history.setdefault(op.offset, [])
        history.append(rewrite.name)
        if len(history) > self._limit:
            names = " and ".join(f"'{name}'" for name in sorted(set(history[-100:])))
            raise MlirError(f"rewriting does not end: {names} fired here more than {self._limit} times", op)
