"""`--fold-tensor-empty`: ops that only rearrange the elements of an empty tensor, and so give another."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import Concat, Empty, ExtractSlice, ReassociativeReshape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.types import are_compatible_shapes
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, always, controlled, only_use
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, PatternSet, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes


def _empty_result(op: ExtractSlice | ReassociativeReshape | Concat, rewriter: Rewriter) -> Value:
    type_, shapes = op.result.tensor_type, reify_result_shapes(op, rewriter)
    assert shapes is not None

    def size_of(shown: int, size: Index) -> Index:
        # The static entries of an `output_shape` are not verified.
        is_impossible = isinstance(size, int) and (size < 0 or not are_compatible_shapes((size,), (shown,)))
        return index_value(rewriter, size) if is_impossible else size

    empty = Empty.of(list(map(size_of, type_.shape, shapes[0])), type_.element, type_.encoding)
    return cast_to(type_, rewriter.insert(empty).result, rewriter)


@controlled((ExtractSlice, ReassociativeReshape), fed_by=Empty)
def rearranged_empty(op: ExtractSlice | ReassociativeReshape, rewriter: Rewriter, control: Control) -> Outcome:
    """extract_slice(empty) -> empty, and likewise for a collapse or an expand."""
    return op.operands[0].producer(Empty) and (control(OpOperand(op, 0)) or _empty_result(op, rewriter))


def concat_of_empties(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(empty, empty) -> empty"""
    if not all(value.producer(Empty) for value in op.inputs):
        return Skip("some input is not empty")
    return _empty_result(op, rewriter)


_CONCATS = Rewrite(concat_of_empties, Concat, fed_by=Empty)
PATTERNS = OrderedPatterns(rearranged_empty.under(always), _CONCATS)
_UNSHARED = OrderedPatterns(rearranged_empty.under(only_use), _CONCATS)


def patterns(options: Mapping[str, object]) -> PatternSet:
    return _UNSHARED if options["fold-single-use-only"] else PATTERNS
