"""Patterns that leave it to a control function whether a legal rewrite is worth doing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Kinds, Outcome, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter


class OpOperand(NamedTuple):
    """One use of a value: operand `number` of `owner`."""

    owner: Operation
    number: int

    @property
    def value(self) -> Value:
        return self.owner.operands[self.number]

    @property
    def producer(self) -> Operation:
        """Where the value is known to be a result."""
        assert self.value.op is not None
        return self.value.op


# Gives its objection to merging the two ops that an operand links, or None to go ahead. It must change nothing.
Control = Callable[[OpOperand], Skip | None]
_ControlledFunction = Callable[[Any, Rewriter, Control], Outcome]


def always(use: OpOperand) -> None:
    """The control that never objects."""


def only_use(use: OpOperand) -> Skip | None:
    """The control that lets no work be repeated."""
    used = [result for result in use.producer.results if result.users]
    return None if len(used) == 1 and used[0].has_one_use else Skip("the op on {} has other uses", use.producer)


class ControlledPattern(NamedTuple):
    function: _ControlledFunction
    roots: Kinds
    filters: dict[str, Any]

    def under(self, control: Control) -> Rewrite:
        function = self.function

        @wraps(function)
        def pattern(op: Operation, rewriter: Rewriter) -> Outcome:
            return function(op, rewriter, control)

        return Rewrite(pattern, self.roots, **self.filters)


def controlled(roots: Kinds, **filters: Any) -> Callable[[_ControlledFunction], ControlledPattern]:
    """Declares `function(op, rewriter, control) -> Outcome`. The filters are those of `PatternSet.pattern`."""
    return lambda function: ControlledPattern(function, roots, filters)


def first_to_fire(outcomes: Iterable[Outcome]) -> Outcome:
    """Of lazy attempts, as on each operand in turn. If none fires, the first near miss."""
    miss = None
    for outcome in outcomes:
        if isinstance(outcome, Skip):
            miss = miss or outcome
        elif outcome is not None:
            return outcome
    return miss
