"""A running script: the payload, what the handles stand for, and the way to say what an op does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.run import PassRun
from tensoropt.passes.schedules.bindings import Bindings, Entity
from tensoropt.passes.schedules.failures import SilenceableFailure, failed_to_apply
from tensoropt.passes.schedules.tracking import Tracker
from tensoropt.rewrite.driver import step_rewriter
from tensoropt.rewrite.listeners import Attempt
from tensoropt.rewrite.patterns import Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter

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
    for target in state.ops(op.operands[0]):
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


class HaltedError(Exception):
    """A listener lets no more rewrites fire, so the rest of the script would not find what it expects."""


class State:
    def __init__(self, root: Operation, run: PassRun) -> None:
        self.root = root  # Of the payload.
        self._bindings = Bindings()
        self._tracker = Tracker(self._bindings)
        # Whatever changes the payload must tell the listeners of this run, or else handles do not follow.
        self.run = run._replace(listeners=[*run.listeners, self._tracker])
        self.rewriter = step_rewriter(self.run.listeners)
        self._step: Operation = root

    # Handles.

    def entities(self, handle: Value) -> list[Entity]:
        return self._bindings[handle]

    def ops(self, handle: Value) -> list[Operation]:
        return cast("list[Operation]", self.entities(handle))

    def values(self, handle: Value) -> list[Value]:
        return cast("list[Value]", self.entities(handle))

    def params(self, handle: Value) -> list[Attribute]:
        return cast("list[Attribute]", self.entities(handle))

    def bind(self, handle: Value, entities: Iterable[Entity]) -> None:
        self._bindings.bind(handle, entities)

    def bind_results(self, op: Operation, results: Results) -> None:
        """For an op that has results though it fails. Otherwise they are empty."""
        for result, entities in zip(op.results, results or (), strict=True):
            self.bind(result, entities)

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
        rewrite.name = self._step.name
        run: Attempt = attempt
        for listener in self.run.listeners:
            run = partial(listener.attempt, rewrite, target, run)
        run()
        if not outcomes:
            raise HaltedError
        return outcomes[0]

    def reason(self, skip: Skip) -> str:
        return skip.describe(self.run.program.source)

    # Running ops.

    def apply(self, op: Operation) -> None:
        if not isinstance(op, TransformOp):
            raise MlirError(f"cannot run '{op.name}': tensoropt reads and prints it, but does not implement it", op)
        import_module(f"{__package__}.{type(op).__module__.rpartition('.')[2]}")
        self._step = op
        self.bind_results(op, _ACTIONS[type(op)](op, self))

    def run_block(self, block: Block, arguments: Sequence[Sequence[Entity]]) -> list[list[Entity]]:
        """Gives what it yields."""
        for argument, entities in zip(block.arguments, arguments, strict=True):
            self.bind(argument, entities)
        for op in block.ops()[:-1]:
            self.apply(op)
        return [self.entities(it) for it in block.terminator.operands]
