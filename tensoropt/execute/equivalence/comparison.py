"""Tests whether functions kept their meaning."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from tensoropt.execute.equivalence.graphs import can_be_cut
from tensoropt.execute.equivalence.inputs import InputSpec
from tensoropt.execute.equivalence.pieces import Sweep, Verdicts
from tensoropt.execute.equivalence.runs import Runs
from tensoropt.execute.equivalence.structure import changes_outside
from tensoropt.execute.equivalence.verdicts import CheckOptions, Verdict, Version
from tensoropt.execute.interpreter.faults import (
    OutOfTimeError,
)
from tensoropt.execute.interpreter.functions import functions_in, signature, signature_fault
from tensoropt.ir.builtin.types import RankedTensorType
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import symbol_name

__all__ = ["CheckOptions", "Comparison", "Verdict", "Version", "checks", "compare_programs", "unrunnable_changes"]

_LEAST_OPS, _LEAST_ELEMENTS = 100, 2**12  # Of a large function, and of its largest tensor.
_MOST_EVIDENT_OPS = 16  # In a function so short, nobody needs to be told which op differs.


def compare_programs(before: Program, after: Program, options: CheckOptions | None = None) -> dict[str, Verdict]:
    """A verdict for each function, but for the private ones that only one program has, and for what else differs."""
    return {name: check(options or CheckOptions()) for name, check in checks(before, after)}


def checks(before: Program, after: Program) -> Iterator[tuple[str, Callable[[CheckOptions], Verdict]]]:
    """What `compare_programs` does, for a caller that chooses functions or shows progress."""
    old, new = functions_in(before.root), functions_in(after.root)
    for name, function in old.items():
        if name in new:
            yield name, partial(Comparison(Version(function, before), Version(new[name], after)).run, points=True)
    for name, _, verdict in unrunnable_changes(before, after):
        yield name, partial(lambda found, _: found, verdict)


def unrunnable_changes(before: Program, after: Program) -> Iterator[tuple[str, Operation, Verdict]]:
    """What differs besides the functions that both programs define."""
    old, new = functions_in(before.root), functions_in(after.root)
    shared = {functions[name] for name in old.keys() & new.keys() for functions in (old, new)}
    for name, op in changes_outside(before, after, shared):
        reason = f"it changed, and '{op.name}' is not a function that can be run"
        if name in old or name in new:
            reason = f"it has no body {'afterwards' if name in old else 'before'}"
        elif symbol_name(op) is None:
            reason = "ops outside any function changed"
        yield name, op, Verdict("unchecked", reason)


class Comparison:
    """Compares two versions of a function: a small one whole, and a large one piece by piece.

    The new version may refine the old: poison, undefined contents and undefined behaviour may become anything.
    `known` keeps the verdicts on pieces from one comparison to the next.
    """

    def __init__(self, before: Version, after: Version, known: Verdicts | None = None) -> None:
        self._versions = before, after
        self._known = {} if known is None else known

    def run(self, options: CheckOptions, first: InputSpec | None = None, *, points: bool = False) -> Verdict:
        """`first` is an input to try before all others. With `points`, a difference is traced to an op."""
        before, after = self._versions
        if (changed := signature(after.function)) is not (type_ := signature(before.function)):
            return Verdict("unchecked", f"its type changed from '{type_}' to '{changed}'")
        if fault := signature_fault(before.function):
            return Verdict("unchecked", fault)
        ops = [*before.function.walk()]
        is_large = len(ops) >= _LEAST_OPS and any(map(_has_large_tensor, ops))
        sweep = Sweep(before, after, options, self._known) if is_large and can_be_cut(before, after) else None
        verdict = Verdict("unchecked", "the time limit was reached")
        with suppress(OutOfTimeError):
            if sweep and (settled := sweep.run()):
                return settled
            # A piece may differ only on inputs that it never gets, so it takes a real run to call it wrong.
            verdict = Runs(before, after, is_large=sweep is not None).run(options, first)
            is_unplaced = points and verdict.status == "different" and not sweep and len(ops) > _MOST_EVIDENT_OPS
            if is_unplaced and can_be_cut(before, after):
                sweep = Sweep(before, after, options, self._known)
                sweep.run()
        return verdict._replace(suspects=sweep.suspects()) if sweep else verdict


def _has_large_tensor(op: Operation) -> bool:
    shapes = [it.shape for it in op.result_types if isinstance(it, RankedTensorType)]
    return any(math.prod([size for size in shape if size > 0]) >= _LEAST_ELEMENTS for shape in shapes)
