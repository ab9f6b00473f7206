"""`--linalg-fold-add-into-dest`: a contraction accumulates onto what would be added to it."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Copy, Fill, Generic, Structured
from tensoropt.dialects.linalg.ops.contractions import Contraction, multiplies_and_adds
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import first_to_fire
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern("linalg.add", fed_by=(Contraction, Generic), changes_rounding=True)
def add_into_contraction(op: Structured, rewriter: Rewriter) -> Outcome:
    """add(matmul(x, y, zeros), z) -> matmul(x, y, z), which sums floats in another order."""
    lhs, rhs = op.inputs
    return first_to_fire(_accumulate(op, *pair, rewriter) for pair in [(lhs, rhs), (rhs, lhs)])


def _accumulate(add: Structured, product: Value, addend: Value, rewriter: Rewriter) -> Outcome:
    contraction = product.producer(Structured)
    if contraction is None or not _is_contraction(contraction):
        return None
    if not Dominance().is_available(addend, contraction):
        return Skip("the other operand is not yet defined at the contraction on {}", contraction)
    if not product.has_one_use:
        return Skip("the contraction on {} has other uses", contraction)
    if not _is_zero(contraction.outputs[0]):
        return Skip("the contraction on {} may not start from zero", contraction)
    dims = contraction.indexing_maps[2].projected_dims or ()
    if [*dims] != sorted(dims):  # As in mlir-opt.
        return Skip("the contraction on {} transposes its result", contraction)
    if not _accumulates_like(contraction, add):
        return Skip("the contraction on {} does not accumulate by the same plain addition", contraction)
    if not product.type is addend.type is add.result.type:
        return Skip("its operands and its result differ in type")
    # That both operands have one size is the add's promise.
    if not product.tensor_type.is_static and not runs_whenever(add, contraction, rewriter):
        return Skip("the contraction on {} may run without it, and the sizes may then differ", contraction)
    rewriter.set_operand(contraction, 2, addend)
    return product


def _is_contraction(op: Structured) -> bool:
    return (
        (len(op.inputs), len(op.results)) == (2, 1)
        and REDUCTION in op.iterator_types
        and all(map_.projected_dims is not None for map_ in op.indexing_maps)
        and multiplies_and_adds(op.body)
    )


def _accumulates_like(contraction: Structured, add: Structured) -> bool:
    """With no cast around the addition and no flags on it, and with no other look at the running sum."""
    total, combiner = contraction.body.arguments[2], contraction.body.terminator.operands[0].op
    addition = add.body.terminator.operands[0].op
    assert combiner is not None and addition is not None
    is_alike = type(combiner) is type(addition) and combiner.properties == addition.properties
    return is_alike and total.has_one_use and total in combiner.operands and combiner.results[0].has_one_use


def _is_zero(value: Value) -> bool:
    """In each element, of either sign."""
    while (source := value.producer(Fill) or value.producer(Copy)) and not source.needs_generic_form():
        value = source.operands[0]
    constant = value.constant
    element = constant.splat_value if isinstance(constant, DenseElementsAttr) else constant
    return isinstance(element, IntegerAttr | FloatAttr) and element.value == 0
