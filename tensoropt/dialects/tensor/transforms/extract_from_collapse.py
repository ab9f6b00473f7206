"""`--fold-extract-from-collapse-shape`."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import DelinearizeIndex
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import CollapseShape, Extract
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern(Extract, fed_by=CollapseShape)
def extract_of_collapse(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(collapse_shape(x))[i] -> extract(x)[delinearize_index(i)], for a static x."""
    collapse = op.tensor.producer(CollapseShape)
    if collapse is None:
        return None
    source = collapse.src
    if not source.tensor_type.is_static:
        return Skip("the source of the collapse at {} has dynamic sizes", collapse)
    bases = collapse.reassociation.split(source.shape)
    if any(len(basis) > 1 and 0 in basis for basis in bases):
        return Skip("the collapse at {} merges a dim of size 0", collapse)
    indices: list[Value] = [] if bases else [index_value(rewriter, 0)] * len(source.shape)
    for index, basis in zip(op.indices, bases, strict=True):
        indices += rewriter.insert(DelinearizeIndex.of(index, basis)).results if len(basis) > 1 else [index]
    return Extract.build([source, indices])
