"""What the ops that apply patterns and passes do."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.transform.ops.patterns import (
    ApplyCse,
    ApplyDce,
    ApplyLicm,
    ApplyPatterns,
    ApplyRegisteredPass,
    ParamOperand,
    flattened,
)
from tensoropt.ir.builtin.attributes import Attribute, StringAttr, TypedAttr
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.ir.traits import is_removable
from tensoropt.passes.info import PassInfo
from tensoropt.passes.manager import PassManager
from tensoropt.passes.pipeline import PassStep, Pipeline, parse_step, parse_steps
from tensoropt.passes.schedules.failures import SilenceableFailure, with_reason
from tensoropt.passes.schedules.pattern_sets import described_patterns
from tensoropt.passes.schedules.state import Results, State, applies, applies_to_each
from tensoropt.passes.table import PASSES
from tensoropt.passes.transforms.cse import merge_equal_ops
from tensoropt.rewrite.code_motion import hoist_invariant_code
from tensoropt.rewrite.driver import GreedyOptions, apply_greedily, apply_to_nested_ops
from tensoropt.rewrite.patterns import RewriteSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

_MOST_ROUNDS = 50  # Of patterns and CSE in turn, as in mlir-opt.


def _require_apart(op: Operation, target: Operation) -> None:
    """A script must not rewrite itself while it runs."""
    if target is op or target.encloses(op):
        error = MlirError("cannot apply transform to itself (or one of its ancestors)", op)
        raise error.with_note("target payload op", target)


def _known_passes(state: State) -> Mapping[str, PassInfo]:
    return state.run.step.passes or PASSES


@applies_to_each(ApplyPatterns)
def _apply_patterns(op: ApplyPatterns, target: Operation, state: State) -> None:
    _require_apart(op, target)
    patterns = described_patterns(op.patterns.ops(), _known_passes(state))
    for _ in range(_MOST_ROUNDS):
        if not _reaches_fixpoint(op, target, patterns, state):
            raise SilenceableFailure("greedy pattern application failed", target)
        if not op.apply_cse or state.rewrite(_eliminate_subexpressions, target) is not None:
            return
    raise MlirError("fixpoint iteration did not converge", op)


def _reaches_fixpoint(op: ApplyPatterns, target: Operation, patterns: RewriteSet, state: State) -> bool:
    # Only -1 is no limit.
    sweeps, rewrites = [it if it == -1 else max(it, 0) for it in (op.max_iterations, op.max_num_rewrites)]
    options = GreedyOptions(max_iterations=sweeps, max_rewrites=rewrites, listeners=state.run.listeners)
    if not target.is_isolated:
        return apply_to_nested_ops(target, patterns, options)
    return sweeps == 0 or apply_greedily(target, patterns, options)


@applies_to_each(ApplyCse, ApplyDce)
def _eliminate(op: ApplyCse | ApplyDce, target: Operation, state: State) -> None:
    _require_apart(op, target)
    state.rewrite(_eliminate_subexpressions if isinstance(op, ApplyCse) else _eliminate_dead_code, target)


def _eliminate_subexpressions(root: Operation, rewriter: Rewriter) -> Skip | None:
    unused = merge_equal_ops(root)
    for op, twin in unused.items():
        if twin is None:
            rewriter.erase(op)
        else:
            rewriter.replace(op, twin.results)
    return None if unused else Skip("no op is repeated or dead")


def _eliminate_dead_code(root: Operation, rewriter: Rewriter) -> Skip | None:
    pending = [*root.walk()][1:]
    nested, is_changed = set(pending), False
    while pending:
        op = pending.pop()
        if (
            op.block is not None
            and not op.is_terminator
            and not any(it.users for it in op.results)
            and is_removable(op)
        ):
            pending += [value.op for it in op.walk() for value in it.operands if value.op in nested]
            rewriter.erase(op)
            is_changed = True
    return None if is_changed else Skip("no op is dead")


@applies_to_each(ApplyLicm, of=LoopLike)
def _apply_licm(op: ApplyLicm, target: LoopLike, state: State) -> None:
    hoist_invariant_code(target, state.rewriter)


@applies(ApplyRegisteredPass)
def _apply_registered_pass(op: ApplyRegisteredPass, state: State) -> Results:
    run, targets = state.run, state.ops(op.target)
    manager = PassManager(Pipeline("any", _steps(op, state)), listeners=run.listeners, report=run.report)
    for target in targets:
        _require_apart(op, target)
        try:
            manager.run(run.program, target)
        except MlirError as error:
            failure = SilenceableFailure("pass pipeline failed", op).with_note("target op", target)
            failure.diagnostics[:0] = error.diagnostics
            raise failure from None
    return [targets]


def _steps(op: ApplyRegisteredPass, state: State) -> list[PassStep | Pipeline]:
    """A name with no options may also be a pipeline's text, such as `func.func(canonicalize,cse)`."""
    name, passes = op.pass_name, _known_passes(state)
    options = " ".join([f"{key}={_option_text(value, op, state)}" for key, value in op.options.items])
    if name not in passes and (options or not {*name} & {*",({"}):
        raise MlirError(f"unknown pass or pass pipeline: {name}{did_you_mean(name, passes)}", op)
    try:
        return [parse_step(passes[name], options, passes)] if name in passes else parse_steps(name, passes)
    except MlirError as error:
        raise MlirError(
            with_reason(f"failed to add pass or pass pipeline to pipeline: {name}", str(error)), op
        ) from None


def _option_text(option: Attribute, op: ApplyRegisteredPass, state: State) -> str:
    """As on the command line."""
    values: list[Attribute] = []
    for written in flattened(option):
        if isinstance(written, ParamOperand):
            values += [
                it for param in state.params(op.dynamic_options[written.index.signed]) for it in flattened(param)
            ]
        else:
            values.append(written)
    return ",".join([it.value if isinstance(it, StringAttr) else _untyped(it) for it in values])


def _untyped(value: Attribute) -> str:
    return str(value).removesuffix(f" : {value.type}") if isinstance(value, TypedAttr) else str(value)
