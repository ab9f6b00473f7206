"""`-O`: stages of rewrites under the cost model, repeated until none of them changes anything."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from tensoropt.dialects.arith.ops.elementwise import Elementwise as ElementwiseMappable
from tensoropt.dialects.linalg.ops import Broadcast, Copy, Elementwise, Fill, Generic, Map, Pointwise, Reduce, Transpose
from tensoropt.dialects.linalg.transforms import channel_affine, unused_operands, weights
from tensoropt.dialects.linalg.transforms.from_elementwise import elementwise_to_generic
from tensoropt.dialects.linalg.transforms.fusion import by_cost, contractions, expansion, merging, operands
from tensoropt.dialects.linalg.transforms.generalize import generalize_named_op
from tensoropt.dialects.linalg.transforms.unit_dims.dropping import drop_unit_dims
from tensoropt.dialects.linalg.utils.cost import is_per_element
from tensoropt.dialects.tensor.transforms import bubble_reshapes, consecutive_slices, empties
from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.interfaces import CallLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import SymbolTable
from tensoropt.passes.pipeline import parse_step
from tensoropt.passes.run import PassRun
from tensoropt.passes.table import PASSES
from tensoropt.passes.transforms.cse import cse
from tensoropt.rewrite.patterns import CANONICALIZATIONS, OrderedPatterns, PatternSet, Rewrite

_MOST_ROUNDS = 10


class _Stage(OrderedPatterns):
    """Its own patterns come after the canonicalizations."""

    def for_kind(self, kind: type[Operation]) -> list[Rewrite]:
        return CANONICALIZATIONS.for_kind(kind) + super().for_kind(kind)


@cache
def _stages(fast_math: bool) -> list[PatternSet]:
    """Each stage adds to the one before. What pays most, or would be hidden by the others, comes first."""
    # Contractions, convolutions and fills keep their names.
    named = Broadcast, Copy, Elementwise, Map, Pointwise, Reduce, Transpose
    evaluation = [
        Rewrite(elementwise_to_generic, ElementwiseMappable, when=is_per_element),
        Rewrite(generalize_named_op, named, when=lambda op: op.has_tensors and not isinstance(op, Fill)),
        *unused_operands.PATTERNS.rewrites,
        *operands.PATTERNS.rewrites,
        *weights.PATTERNS.rewrites,
        *(weights.FAST_MATH_PATTERNS.rewrites + channel_affine.PATTERNS.rewrites if fast_math else ()),
    ]
    shapes = [
        Rewrite(drop_unit_dims, Generic, when=lambda op: op.has_tensors and any(1 in it for it in op.shapes)),
        *empties.PATTERNS.rewrites,
        *consecutive_slices.PATTERNS.rewrites,
        *bubble_reshapes.PATTERNS.rewrites,
    ]
    fusion = [
        *by_cost.PATTERNS.rewrites,
        expansion.sink_collapse_by_expansion.under(by_cost.between_generics),
        expansion.lift_expand_by_expansion.under(by_cost.between_generics),
    ]
    merges = [*contractions.PATTERNS.rewrites, *merging.PATTERNS.rewrites]
    steps = [evaluation, shapes, fusion, merges]
    return [
        _Stage(*[it for step in steps[:count] for it in step]) for count in range(1 if fast_math else 2, len(steps) + 1)
    ]


def patterns(options: Mapping[str, object]) -> PatternSet:
    return OrderedPatterns(*_stages(bool(options["fast-math"]))[-1].rewrites)


def _fingerprint(root: Operation) -> list[object]:
    return [(op.form, op.operands) for op in root.walk()]


def optimize(root: Operation, run: PassRun) -> None:
    if isinstance(root, SymbolTable) and any(isinstance(op, CallLike) for op in root.walk()):
        run._replace(step=parse_step(PASSES["inline"], "")).execute(root)
    *early, last = _stages(run.option("fast-math"))
    for stage in early:
        run.apply(root, stage, top_down=True, region_simplification="normal", notes={Program: run.program})
        cse(root, run)
    for _ in range(_MOST_ROUNDS):
        run.apply(root, last, top_down=True, region_simplification="normal", notes={Program: run.program})
        before = _fingerprint(root)
        cse(root, run)
        if _fingerprint(root) == before:
            return
    run.program.warnings.append(Diagnostic("warning", f"'-O' did not converge within {_MOST_ROUNDS} rounds", root))
