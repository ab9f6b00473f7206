"""`--rank-reduce-contraction-ops` and `--simplify-depthwise-conv`: named ops that have a twin with one loop fewer."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import ExtUI, FPToUI, UIToFP
from tensoropt.dialects.linalg.ops import MatmulLike, Named
from tensoropt.dialects.linalg.ops.named import MEMOIZED_MAPS, StridedConvolution, Subscripted
from tensoropt.dialects.linalg.transforms.unit_dims.operands import RankReduction
from tensoropt.ir.builtin.attributes import DictionaryAttr
from tensoropt.ir.unregistered import op_kind
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

CONTRACTION_PATTERNS = PatternSet()
DEPTHWISE_PATTERNS = PatternSet()

# What each op becomes without a loop, by that loop's letter in its subscripts. The first that applies is taken.
_CONTRACTIONS = {
    "linalg.batch_matmul": {"b": "linalg.matmul", "m": "linalg.batch_vecmat", "n": "linalg.batch_matvec"},
    "linalg.batch_matvec": {"b": "linalg.matvec"},
    "linalg.batch_vecmat": {"b": "linalg.vecmat"},
    "linalg.matmul": {"m": "linalg.vecmat", "n": "linalg.matvec"},
    "linalg.matvec": {"m": "linalg.dot"},
    "linalg.vecmat": {"n": "linalg.dot"},
}
_DEPTHWISE = {
    "linalg.depthwise_conv_2d_nhwc_hwcm": "linalg.depthwise_conv_2d_nhwc_hwc",
    "linalg.depthwise_conv_2d_nhwc_hwcm_q": "linalg.depthwise_conv_2d_nhwc_hwc_q",
}
_REDUCTION = RankReduction(joins_next=True)


def _dims_of(op: Subscripted, loop: str) -> list[list[int]]:
    """For each operand, the dim that the loop indexes, if any."""
    return [[letters.index(loop)] if loop in letters else [] for letters in op.subscripts.split()[1:]]


def _is_unit_loop(op: Subscripted, loop: str) -> bool:
    return all(shape[dim] == 1 for shape, dims in zip(op.shapes, _dims_of(op, loop), strict=True) for dim in dims)


def _without_loop(op: Subscripted, loop: str, name: str, rewriter: Rewriter, **properties: object) -> Outcome:
    operands = [*zip(op.operands, _dims_of(op, loop), strict=True)]
    if obstacle := _REDUCTION.obstacle([value for value, dims in operands if dims]):
        return obstacle
    kind = op_kind(name)
    assert issubclass(kind, Named)
    attributes = {key: it for key, it in op.attributes.items if key != MEMOIZED_MAPS}
    if "cast" in op.properties and "cast" in kind.fields:
        properties["cast"] = op.properties["cast"]
    elif "cast" in op.properties:
        attributes["cast"] = op.properties["cast"]  # As mlir-opt leaves it. It means nothing there.
    *inputs, output = [_REDUCTION.drop(value, dims, rewriter) for value, dims in operands]
    new = rewriter.insert(kind.with_body(inputs, output, attributes=DictionaryAttr(attributes), **properties))
    init, dims = operands[-1]
    return [_REDUCTION.restore(result, dims, init, rewriter) for result in new.results]


@CONTRACTION_PATTERNS.pattern(tuple(_CONTRACTIONS), when=lambda op: 1 in op.shapes[-1])
def rank_reduce_contraction(op: Subscripted, rewriter: Rewriter) -> Outcome:
    """batch_matmul -> matmul -> matvec or vecmat -> dot, on collapsed operands, where a parallel loop runs once."""
    if isinstance(op, MatmulLike) and op.indexing_maps != op.default_maps:
        return Skip("it has indexing maps of its own")
    for loop, name in _CONTRACTIONS[op.name].items():
        if _is_unit_loop(op, loop):
            if "cast" not in op_kind(name).fields and any(isinstance(it, ExtUI | FPToUI | UIToFP) for it in op.body):
                return Skip(f"{name} cannot cast as unsigned")
            return _without_loop(op, loop, name, rewriter)
    return None


@DEPTHWISE_PATTERNS.pattern(tuple(_DEPTHWISE), when=lambda op: op.has_tensors and op.shapes[1][-1] == 1)
def drop_channel_multiplier(op: StridedConvolution, rewriter: Rewriter) -> Outcome:
    """depthwise_conv_2d_nhwc_hwcm -> expand(depthwise_conv_2d_nhwc_hwc), where m is 1, and likewise if quantized."""
    if not _is_unit_loop(op, "m"):
        return Skip("the output's type does not show that the multiplier is 1")
    strides, dilations = op.strides or (1, 1), op.dilations or (1, 1)
    return _without_loop(op, "m", _DEPTHWISE[op.name], rewriter, strides=strides, dilations=dilations)
