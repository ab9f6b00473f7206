"""Each integer rewrite of arith, applied to real ops and checked on all their inputs.

A case is a few ops, of which the rewrite gets the last. `m = addi x c|d` is a sum named m, with either operand. `root`
is each op that the rewrite is declared for. Every op is tried with all its flags, predicates and result types.

- x, y and z are arguments, which may be poison. c and d are each constant of their type, and `ub.poison`.
- p and q are arguments that are conditions, and k is a constant one.
"""

from functools import cache, partial
from itertools import product

from proofs import bit_vectors
from proofs.solver import choose, claim, discard
from proofs.statements import Proof, Twin
from tensoropt import MlirError, parse_type
from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.canonicalize import (
    arithmetic,
    cast_folds,
    casts,
    condition_folds,
    conditions,
    evaluation,
    integer_folds,
)
from tensoropt.dialects.arith.ops import families
from tensoropt.dialects.arith.ops.constraints import INTEGER_PREDICATES
from tensoropt.dialects.arith.utils import integers
from tensoropt.dialects.func.ops import Return
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I1, VectorType
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.verifier import verify_structure
from tensoropt.passes.catalog import canonicalization_rewrites
from tensoropt.rewrite import trait_folds
from tensoropt.rewrite.matching import shared_matcher
from tensoropt.rewrite.patterns import CANONICALIZATIONS
from tensoropt.rewrite.rewriter import Rewriter

NARROW = "i1 i2 i3 i4 vector<2xi2>"
NARROWER = "i1 i2 i3 vector<2xi1>"  # With booleans, or where two constants meet many ops.
WITH_INDEX = "i1 i2 i4 i64 i65 index"
FLOAT_OPS = (
    *(families.FloatUnary, families.FloatBinary, ops.CmpF),
    *(families.FloatToFloat, families.FloatToInteger, families.IntegerToFloat),
)
OVERFLOW_FLAGS = [frozenset(it.split()) for it in ("", "nsw", "nuw", "nsw nuw")]
REWRITES = {it.name: it for it in canonicalization_rewrites()}

_type = cache(parse_type)


def integer_roots(rewrite):
    """The names of the arith ops without floats that it is declared for."""
    kinds = [it for it in vars(ops).values() if isinstance(it, type) and "name" in vars(it)]
    roots = [it for it in kinds if issubclass(it, rewrite.roots) and not issubclass(it, FLOAT_OPS)]
    return [it.name.removeprefix("arith.") for it in roots if it.name.startswith("arith.")]


def _shaped_like(type_, element):
    return VectorType(type_.shape, element) if isinstance(type_, VectorType) else element


@cache
def _constants(type_):
    if isinstance(type_, VectorType):
        elements = product(_constants(type_.element), repeat=type_.element_count)
        return [DenseElementsAttr.of(it, type_) for it in elements]
    half = 1 << type_.width - 1
    return [IntegerAttr(it, type_) for it in (range(2 * half) if half <= 8 else (0, 1, -1, half - 1, half))]


def _leaf(block, name, type_):
    if name not in "cdk":
        return block.add_argument(type_)
    value = choose([*_constants(type_), None])
    block.insert(op := Poison.of(type_) if value is None else ops.Constant.of(value))
    return op.result


def _op(kind, operands, types):
    properties, type_ = {}, operands[-1].type
    results = [type_]
    if issubclass(kind, families.HasOverflowFlags):
        properties["overflow_flags"] = choose(OVERFLOW_FLAGS)
    if issubclass(kind, families.ExactBinary):
        properties["is_exact"] = choose([False, True])
    if kind is ops.CmpI:
        properties["predicate"], results = choose(INTEGER_PREDICATES), [_shaped_like(type_, I1)]
    if issubclass(kind, families.Extended):
        results.append(_shaped_like(type_, I1) if kind is ops.AddUIExtended else type_)
    if issubclass(kind, families.Cast):
        elements = [it for it in types if not isinstance(it, VectorType)]
        results = [_shaped_like(type_, choose(elements))]
    op = kind.build(operands, results, **properties)
    try:
        verify_structure(op)
    except MlirError:
        discard()
    return op


def build(case, roots, types):
    """Its block and its last op. An operand that is new takes the type of the one beside it."""
    block, values, first_type = Block(), {}, choose(types)
    for statement in case.split(";"):
        result, _, call = statement.rpartition("=")
        kind, *names = [choose(roots if word == "root" else word.split("|")) for word in call.split()]
        beside = [values[it].type for it in names[kind == "select" :] if it in values]
        type_ = beside[0] if beside else first_type
        for name in names:
            if name not in values:
                conditions = dict.fromkeys([I1, _shaped_like(type_, I1)])
                values[name] = _leaf(block, name, choose(conditions) if name in "pqk" else type_)
        block.insert(op := _op(op_kind(f"arith.{kind}"), [values[it] for it in names], types))
        values[result.strip()] = op.results[0]
    block.insert(Return.build([op.results[: choose(range(1, len(op.results) + 1))]]))
    return block, op


def _refines(rewrite, cases, roots, types):
    case = choose(cases)
    block, op = build(case, roots, types)
    rewriter = Rewriter(shared_matcher(CANONICALIZATIONS))
    folds, patterns = rewriter.matcher.candidates(op)
    if rewrite not in folds + patterns:
        discard()
    arguments = {it: bit_vectors.any_lanes(it.type) for it in block.arguments}
    before, old_types = bit_vectors.run(block, arguments), block.last.operand_types
    if (rewriter.apply_fold if rewrite in folds else rewriter.apply_pattern)(rewrite, op) is not True:
        discard()
    assert block.last.operand_types == old_types
    for new in block.ops()[:-1]:
        verify_structure(new)
    claim(bit_vectors.run(block, arguments).refines(before), subjects=[case, op.name.removeprefix("arith.")])


def case(function, text, right, wrong, types=NARROW, within=None):
    """Each line of the text is a case. The twin says `wrong` for `right`, in the rewrite or `within` a helper."""
    rewrite, cases = REWRITES[function.__name__], text.split("\n")
    roots, twin = integer_roots(rewrite), Twin(within or function, right, wrong)
    run = partial(_refines, rewrite, cases, roots, [*map(_type, types.split())])
    bounds = ", ".join(f"`{it}`" for it in types.split())
    return Proof(rewrite.name, rewrite.equation, bounds, run, (twin,), (rewrite.name,), (*cases, *roots))


EXT = "extsi|extui"
PROOFS = [
    case(trait_folds.move_constants_right, "root c x", "set_operands(operands)", "set_operands(operands[:1] * 2)"),
    # Identities.
    case(integer_folds.subtract_self, "root x x|y", "op.lhs is op.rhs", "True"),
    case(integer_folds.extremum_of_self, "root x x|y", "op.lhs is op.rhs", "True"),
    case(integer_folds.absorbing_integer_operand, "root x c", "else op.rhs", "else op.lhs"),
    case(integer_folds.neutral_integer_operand, "root x c", "_NEUTRAL[type(op)](width_of(op.result.type))", "0"),
    case(integer_folds.remainder_by_one, "root x c", "op.rhs, 1", "op.rhs, -1"),
    case(integer_folds.add_subtrahend, "m = subi x y; root m|x|y m|x|y", "difference.rhs is", "difference.lhs is"),
    case(
        integer_folds.subtract_addend,
        "m = addi x x|y; root m|x|y m|x|y",
        "op.lhs.producer(AddI), op.rhs",
        "op.rhs.producer(AddI), op.lhs",
    ),
    case(integer_folds.divide_by_factor, "m = muli x x|y; root m|x|y m|x|y", '"nuw" if', '"nsw" if'),
    case(integer_folds.combine_with_complement, "m = xori x c; root m|x|y m|x|y", "type, 0", "type, 1"),
    case(integer_folds.and_again, "m = andi x y; root m|x|y|z m|x|y|z", "return value", "return other"),
    case(integer_folds.xor_self, "root x x|y", "type, 0", "type, 1"),
    case(
        integer_folds.xor_again, "m = xori x x|y; root m|x|y|z m|x|y|z", "XOrI), op.rhs)", "XOrI), op.rhs) and op.rhs"
    ),
    case(integer_folds.idempotent_bitwise_op, "root x x|y", "op.lhs is op.rhs", "True"),
    case(integer_folds.extended_product_with_zero, "root x c", "[zero, zero]", "[zero, op.lhs]"),
    case(integer_folds.neutral_extended_operand, "root x c", "else 1", "else -1"),
    # Sums and products. The first two twins keep a flag, as mlir-opt does.
    case(
        arithmetic.merge_constant_offsets,
        "m = addi|subi x c; root m d\nm = addi|subi x c; subi d m\nm = subi c x; root m d\nm = subi c x; subi d m",
        "or _always_overflows",
        "or True or _always_overflows",
        "i1 i2 i3",
    ),
    case(arithmetic.merge_constant_factors, "m = muli x c; root m d", 'flags -= {"nsw"}', "pass", "i1 i2 i3"),
    case(
        arithmetic.add_negated,
        "m = muli y c; root m|x m|x",
        "product.lhs)",
        "product.lhs, overflow_flags=op.overflow_flags)",
    ),
    case(arithmetic.subtract_minuend, "m = subi x x|y; root m|x|y m|x|y", "op.overflow_flags &", "op.overflow_flags |"),
    case(arithmetic.drop_unused_high_half, "root x y", "op.results[1].users", "False"),
    case(arithmetic.signed_extended_product_with_one, "root x c", "ops.ExtSI", "ops.ExtUI"),
    # Constants.
    case(
        evaluation.evaluate_integer_op,
        "root c d",
        "dividend < 0",
        "False",
        NARROWER,
        integers.signed_remainder,
    ),
    case(evaluation.evaluate_shift, "root c d", "SHIFTS[type(op)]", "SHIFTS[ops.ShRUI]"),
    case(evaluation.evaluate_extended_op, "root c d", "[low, high]", "[low, low]", NARROWER),
    case(
        evaluation.evaluate_cast,
        "root c",
        "integers.to_signed(width_of(source), bits)",
        "bits",
        f"{NARROW} index",
        evaluation._sign_extend,
    ),
    case(evaluation.evaluate_bitcast, "root c", "bits: bits", "bits: ~bits"),
    case(evaluation.evaluate_integer_comparison, "root c d", '== "s"', '== "u"', NARROWER, integers.compare),
    case(condition_folds.evaluate_select, "root k c d", "true if is_set", "true if not is_set", "vector<2xi2>"),
    # Casts.
    case(cast_folds.extension_of_extension, f"m = {EXT} x; root m", "type(op)", "IntegerExtension"),
    case(
        cast_folds.truncation_of_extension,
        f"m = {EXT} x; root m",
        "return CHANGED",
        'op.update(overflow_flags=frozenset(["nuw"])); return CHANGED',
        within=cast_folds._truncate_instead,
    ),
    case(cast_folds.truncation_of_truncation, "m = trunci x; root m", "if flags_hold", "if True", f"{NARROW} i5"),
    case(cast_folds.identity_bitcast, "m = xori x y; root m", "return op.source", "return op.source.op.lhs"),
    case(
        casts.bitwise_op_of_extensions,
        f"m = {EXT} x; n = {EXT} y; root m n",
        "lhs.name == rhs.name",
        "True",
        within=casts._like_extensions,
    ),
    case(
        casts.equality_of_extensions,
        f"m = {EXT} x; n = {EXT} y; root m n",
        "lhs.name == rhs.name",
        "True",
        within=casts._like_extensions,
    ),
    case(casts.sign_extension_of_zero_extension, f"m = {EXT} x; root m", "ExtUI.of", "ExtSI.of"),
    case(casts.truncation_within_extension, f"m = {EXT} x; root m", "inner.of", "ExtUI.of"),
    case(casts.truncation_of_signed_shift, "m = shrsi x c; root m", 'if "nuw" in op.overflow_flags', "if True"),
    case(
        casts.bitcast_of_bitcast,
        "m = xori x y; n = bitcast m; root n",
        "of(inner.source",
        "of(inner.source.op.lhs",
        "i1 i4 f4E2M1FN",
    ),
    case(
        casts.index_cast_round_trip,
        "m = index_cast|index_castui x; root m",
        "if width_of",
        "if False and width_of",
        WITH_INDEX,
    ),
    case(casts.index_cast_of_extension, f"m = {EXT} x; root m", "inner, ExtSI", "inner, ExtUI", WITH_INDEX),
    # Comparisons and selects.
    case(condition_folds.compare_with_self, "root x x|y", "1, 0, 0", "1, 0, 1"),
    case(
        condition_folds.extended_boolean_is_set,
        f"m = {EXT} x; root m c",
        "op.rhs, 0",
        "op.rhs, 1",
        NARROWER,
    ),
    case(condition_folds.boolean_is_set, "root x c", '== "eq"', '== "ne"', NARROWER),
    case(condition_folds.move_compared_constant_right, "root c x", ".translate(_MIRRORED)", ""),
    case(condition_folds.select_between_equals, "root p x x|y", "op.true_value is op.false_value", "True"),
    case(condition_folds.select_on_constant, "root k x y", "if condition else", "if not condition else"),
    case(condition_folds.select_with_poison, "root p x|c y|c", "return op.false_value", "return op.true_value"),
    case(condition_folds.select_true_or_false, "root p c d", " and op.false_value.constant is FALSE", "", NARROWER),
    case(condition_folds.select_on_equality, "m = cmpi x x|y; root m x|y|z x|y|z", '"ne"', '"ult"'),
    case(conditions.negated_comparison, "m = cmpi x y; root m c", "predicate[:-2]", 'predicate[:-2].replace("u", "s")'),
    case(
        conditions.select_of_same_select,
        "m = select p x y; root p|q m|z m|z",
        "inner.condition is op.condition",
        "True",
    ),
    case(
        conditions.select_on_negation,
        "m = xori p c; root m x y",
        "op.false_value, op.true_value",
        "op.true_value, op.false_value",
    ),
    case(conditions.select_zero_or_one, "root p c d", "_negation(op.condition, rewriter)", "op.condition"),
]
