"""A running script: the payload, what the handles stand for, and the way to say what an op does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.types import OpNamed, param_fault
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.symbols import SymbolLookup
from tensoropt.ir.values import Value
from tensoropt.passes.run import PassRun
from tensoropt.passes.schedules.bindings import Bindings, Entity
from tensoropt.passes.schedules.consumption import Consumption
from tensoropt.passes.schedules.failures import SilenceableFailure, failed_to_apply, place_of
from tensoropt.passes.schedules.tracking import Tracker
from tensoropt.rewrite.driver import step_rewriter
from tensoropt.rewrite.listeners import Attempt
from tensoropt.rewrite.patterns import Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.tileable import EqualDims

Results = Sequence[Sequence[Entity]] | None  # A list for each result of the op. None if it has none.
ResultsOfOne = Sequence[Entity | None] | Entity | Skip | None  # What one target adds to each result.

_T = TypeVar("_T")
_P = ParamSpec("_P")
_Target = TypeVar("_Target", bound=Operation)
_Apply = TypeVar("_Apply", bound=Callable[[Any, "State"], Results])
_ApplyToOne = TypeVar("_ApplyToOne", bound=Callable[[Any, Any, "State"], ResultsOfOne])

_ACTIONS: dict[type[Operation], Callable[[Any, State], Results]] = {}


def applies(*kinds: type[TransformOp]) -> Callable[[_Apply], _Apply]:
    """Makes `function(op, state) -> Results` what these ops do. It fails by raising; see `failures.py`."""

    def register(function: _Apply) -> _Apply:
        _ACTIONS.update(dict.fromkeys(kinds, function))
        return function

    return register


def applies_to_each(*kinds: type[TransformOp], of: type[Operation] = Operation) -> Callable[[_ApplyToOne], _ApplyToOne]:
    """Makes `function(op, target, state) -> ResultsOfOne` what these ops do to each op of their first operand.

    A target that is no `of`, a Skip and a SilenceableFailure each make the op fail once it has tried all targets.
    """

    def register(function: _ApplyToOne) -> _ApplyToOne:
        applies(*kinds)(partial(_apply_to_each, function, of))
        return function

    return register


def _apply_to_each(
    function: Callable[..., ResultsOfOne], of: type[Operation], op: TransformOp, state: State
) -> Results:
    results: list[list[Entity]] = [[] for _ in op.results]
    failures: list[MlirError] = []
    targets = state.ops(op.operands[0])
    if 0 in op.consumed_operands():
        _check_inside_out(op, targets)
    for target in filter(state.holds, targets):  # An earlier target's turn may have erased it.
        try:
            if not isinstance(target, of):
                failure = SilenceableFailure("transform applied to the wrong op kind", op)
                raise failure.with_note("when applied to this op", target)
            made = function(op, target, state)
            if isinstance(made, Skip):
                raise failed_to_apply(op, target, state.reason(made))
        except SilenceableFailure as failure:
            failures.append(failure)
            continue
        for entities, entity in zip(results, [made] if isinstance(made, Entity) else made or (), strict=True):
            if entity is not None:
                entities.append(entity)
    if failures:
        state.bind_results(op, results)
        raise_together(failures)
    return results


def _check_inside_out(op: TransformOp, targets: list[Operation]) -> None:
    earlier: set[Operation] = set()
    for target in targets:
        ancestor = target.parent
        while ancestor is not None and ancestor not in earlier:
            ancestor = ancestor.parent
        if ancestor is not None:
            message = (
                "transform operation consumes a handle pointing to an ancestor payload operation before its descendant"
            )
            error = MlirError(message, op).with_note(
                "the ancestor is likely erased or rewritten before the descendant is accessed, "
                "leading to undefined behavior"
            )
            raise error.with_note("ancestor payload op", ancestor).with_note("descendant payload op", target)
        earlier.add(target)


class State:
    def __init__(self, root: Operation, run: PassRun, extra_arguments: Sequence[list[Entity]]) -> None:
        self.root = root  # Of the payload.
        self.top_level_arguments: list[list[Entity]] = [[root], *extra_arguments]
        self._top = root.root
        self._bindings = Bindings()
        self._consumption = Consumption(self._bindings, follows_aliases=not run.option("disable-expensive-checks"))
        self._tracker = Tracker(self._bindings)
        # Whatever changes the payload must tell the listeners of this run, or else handles do not follow.
        self.run = run._replace(listeners=[*run.listeners, self._tracker])
        self.rewriter = step_rewriter(self.run.listeners)
        self.symbols = SymbolLookup()  # For the script's own.
        self.equal_dims: dict[Operation, EqualDims] = {}  # For each loop over tiles, those of the op that it was.

    # Handles.

    def holds(self, entity: Entity) -> bool:
        """Whether it has not been erased."""
        if isinstance(entity, Attribute):
            return True
        block = entity.block
        return entity is self._top or (block is not None and self._top.encloses(block.parent))

    def entities(self, handle: Value) -> list[Entity]:
        return [*filter(self.holds, self._bindings[handle])]

    def ops(self, handle: Value) -> list[Operation]:
        return cast("list[Operation]", self.entities(handle))

    def values(self, handle: Value) -> list[Value]:
        return cast("list[Value]", self.entities(handle))

    def params(self, handle: Value) -> list[Attribute]:
        return cast("list[Attribute]", self.entities(handle))

    def bind(self, handle: Value, entities: Iterable[Entity]) -> None:
        listed = list(entities)
        _check_type(handle, listed)
        self._bindings.bind(handle, listed)
        self._consumption.revive(handle)

    def bind_results(self, op: Operation, results: Results) -> None:
        """For an op that has results though it fails. Otherwise they are empty."""
        for result, entities in zip(op.results, results or (), strict=True):
            self.bind(result, entities)

    def extend_results(self, results: Sequence[Value], more: Sequence[Sequence[Entity]]) -> None:
        """For an op that gathers them step by step: they follow what its later steps replace."""
        for result, entities in zip(results, more, strict=True):
            _check_type(result, entities)
            self._bindings.extend(result, entities)
            self._consumption.revive(result)

    # Changing the payload.

    def rewrite(
        self,
        function: Callable[Concatenate[_Target, Rewriter, _P], _T],
        target: _Target,
        /,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Gives `function(target, rewriter, ...)`, as one rewrite that is explained and checked under the running op.

        New ops go just before the target. A function that gives a Skip must have left the payload as it was.
        """
        outcomes: list[_T] = []

        def attempt() -> bool | Skip:
            outcomes.append(function(target, self.rewriter.rewriting(target), *args, **kwargs))
            rewrite.changes_rounding, self.rewriter.changes_rounding = self.rewriter.changes_rounding, False
            return outcomes[0] if isinstance(outcomes[0], Skip) else True

        rewrite = Rewrite(attempt, type(target))
        rewrite.name = self._tracker.running[-1].name
        run: Attempt = attempt
        for listener in self.run.listeners:
            run = partial(listener.attempt, rewrite, target, run)
        run()
        if not outcomes:
            raise MlirError("no more rewrites may fire", target)  # The pass knows, and ends quietly.
        return outcomes[0]

    def reason(self, skip: Skip) -> str:
        return skip.describe(self.run.program.source)

    # Running ops.

    def apply(self, op: Operation) -> None:
        """If it fails silenceably, its results are bound all the same."""
        if op.dialect != SCRIPT_DIALECT:
            raise MlirError(f"cannot run '{op.name}', which is no transform op", op)
        if not isinstance(op, TransformOp):
            raise MlirError(f"cannot run '{op.name}', which tensoropt does not implement", op)
        if op.block is None:
            raise op.error("was erased by an earlier step of its own script")
        for result in op.results:
            self.bind(result, ())
        self._consumption.begin(op)
        with self._running(op):
            self.bind_results(op, _action_of(type(op))(op, self))
            if op.reports_lost_handles and "transform.silence_tracking_failures" not in op.attributes.entries:
                raise_together(self._tracker.losses)

    @contextmanager
    def _running(self, op: TransformOp) -> Iterator[None]:
        running = self._tracker.running
        running.append(op)
        self._announce(op)
        try:
            yield
        except MlirError:
            raise
        except Exception as error:  # Such as when a script has rewritten itself, or has made the payload invalid.
            raise op.error(f"failed: {type(error).__name__}: {error}") from error
        finally:
            running.pop()
            self._announce(running[-1] if running else None)
            self._tracker.losses = []

    def _announce(self, op: Operation | None) -> None:
        for listener in self.run.listeners:
            listener.script_op = op

    def run_block(
        self,
        block: Block,
        arguments: Sequence[Sequence[Entity]],
        on_failure: Callable[[SilenceableFailure], object] | None = None,
    ) -> list[list[Entity]]:
        """Gives what it yields. A silenceable failure ends it, unless `on_failure` takes that."""
        self._check_not_running(block)
        *steps, end = block.ops()
        for argument, entities in zip(block.arguments, arguments, strict=True):
            self.bind(argument, entities)
        try:
            for op in steps:
                if any(listener.is_exhausted for listener in self.run.listeners):
                    raise MlirError("no more rewrites may fire", op)
                try:
                    self.apply(op)
                except SilenceableFailure as failure:
                    if on_failure is None:
                        raise
                    on_failure(failure)
            for handle in end.operands:
                self._consumption.check_use(end, handle)
            return [self.entities(handle) for handle in end.operands]
        finally:
            for handle in (*block.arguments, *[result for op in steps for result in op.results]):
                self._bindings.forget(handle)

    def _check_not_running(self, block: Block) -> None:
        """A handle has one list at a time. The verifier finds cycles of includes, but not of matchers and actions."""
        running = self._tracker.running
        if block.parent is not None and any(op.block is block for op in running):
            error = MlirError("recursion not allowed in named sequences", running[-1])
            raise error.with_note("this sequence is still running", block.parent)


def _action_of(kind: type[Operation]) -> Callable[[Any, State], Results]:
    if kind not in _ACTIONS:
        import_module(f"{__package__}.{kind.__module__.rpartition('.')[2]}")
    return _ACTIONS[kind]


def _check_type(handle: Value, entities: Sequence[Entity]) -> None:
    type_ = handle.type
    for entity in entities:
        if isinstance(entity, Attribute) and (fault := param_fault(type_, entity)):
            raise MlirError(fault, place_of(handle))
        if isinstance(entity, Operation) and isinstance(type_, OpNamed) and entity.name != type_.operation_name:
            message = f"incompatible payload operation name expected {type_.operation_name} vs {entity.name}"
            raise MlirError(message, place_of(handle)).with_note("payload operation", entity)
