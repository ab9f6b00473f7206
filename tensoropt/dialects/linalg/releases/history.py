"""What each release has of the linalg dialect."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops.scalars import TRUNK_UNARY
from tensoropt.syntax.releases import Feature, FormerMeaning
from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow

_WINOGRAD_TRANSFORMS = "winograd_filter_transform winograd_input_transform winograd_output_transform"
_BATCHED_MATMULS = "batch_matmul batch_reduce_matmul"

HISTORY = History(
    is_complete=True,
    ops={
        15: "conv_2d_ngchw_fgchw conv_2d_nhwc_fhwc copy pooling_nchw_sum depthwise_conv_1d_nwc_wcm "
        "depthwise_conv_2d_nchw_chw depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm",
        16: "batch_reduce_matmul broadcast conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q map reduce transpose "
        "pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_max_unsigned "
        "pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum",
        17: "abs add ceil div div_unsigned exp floor log max mul negf softmax sub "
        "conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw",
        18: "batch_mmt4d batch_vecmat conv_2d_ngchw_gfchw conv_2d_nhwc_fhwc_q",
        19: f"conv_2d_ngchw_gfchw_q erf min powf reciprocal round rsqrt select sqrt square tanh {_WINOGRAD_TRANSFORMS}",
        20: "conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q",
        21: "contract elementwise pack unpack",
    },
    dropped_ops={
        22: "abs add ceil div div_unsigned erf exp floor log max min mul negf powf reciprocal round rsqrt select "
        "sqrt square sub tanh"
    },
    later_ops={24: "scaled_contract"},
    former_ops=[
        FormerOp(14, 14, "linalg.soft_plus_2d"),
        FormerOp(14, 15, "linalg.init_tensor"),
        FormerOp(14, 18, "linalg.matmul_unsigned"),
        FormerOp(15, 20, "linalg.elemwise_binary"),
        FormerOp(15, 20, "linalg.elemwise_unary"),
        FormerOp(16, 20, "tensor.pack", "linalg.pack"),
        FormerOp(16, 20, "tensor.unpack", "linalg.unpack"),
        FormerOp(16, 21, "linalg.batch_matmul_transpose_b"),
        FormerOp(16, 21, "linalg.matmul_transpose_b"),
        FormerOp(17, 21, "linalg.batch_matmul_transpose_a"),
        FormerOp(17, 21, "linalg.matmul_transpose_a"),
    ],
    properties=[
        PropertyRow(15, "cast", "matmul"),
        PropertyRow(20, "indexing_maps", "matmul"),
        PropertyRow(21, "cast", _BATCHED_MATMULS),
        PropertyRow(21, "fmr"),
        PropertyRow(21, "indexing_maps", _BATCHED_MATMULS),
    ],
    other_properties=[PropertyRow(20, key, _WINOGRAD_TRANSFORMS) for key in ("m", "r")],
    words={
        15: "#linalg.binary_fn #linalg.type_fn #linalg.unary_fn",
        16: "#linalg.iterator_type",
        17: "div div_unsigned",
        19: "#linalg.ternary_fn erf powf reciprocal round rsqrt sqrt square tanh",
        21: "#linalg.elementwise_kind",
        24: " ".join(TRUNK_UNARY),
    },
)
RELEASES = ReleaseSyntax("linalg", HISTORY)
RELEASES.once_ignored.update((f"linalg.{op}", "cast") for op in _BATCHED_MATMULS.split())

FILL_IN_PARENTHESES = Feature("`linalg.fill(%value, %init)`", last=14)
FILL_WITH_INS = Feature("`linalg.fill` with `ins` and `outs`", 15)
CASTING_FILL = Feature("a `linalg.fill` that casts its value", 15, 21)
MAP_WITHOUT_INIT = Feature("a `linalg.map` body with no argument for the init", 16, 21)
MAP_WITH_INIT = Feature("a `linalg.map` body with an argument for the init", 22)
OPTIONAL_STRIDES = Feature("a convolution without `strides` or `dilations`", 15)
GROUPS_FIRST_FILTER = Feature("`linalg.conv_2d_ngchw_fgchw` with the filter of `conv_2d_ngchw_gfchw`", 15, 17)
FILTERS_FIRST_FILTER = Feature("`linalg.conv_2d_ngchw_fgchw` with the filter that its name says", 18)
COMPLEX_NAMED_OP = Feature("a named op on complex numbers", 15)
CAST_TO_COMPLEX = Feature("a named op that casts to a complex type", 17)
CASTING_BATCH_REDUCE = Feature("a `linalg.batch_reduce_matmul` that casts its first input", 20)
KIND_WITH_KEYWORD = Feature("`linalg.elementwise kind=...`", 21, 22)
KIND_ALONE = Feature("`linalg.elementwise <exp>`", 24)
WINOGRAD_M_AND_R = Feature("a Winograd transform with `m` and `r`", 19, 20)
STRING_ITERATORS = Feature("iterator types as strings in the generic form", last=15)
CHANNEL_LOOP_LAST = Feature("`linalg.conv_3d_ncdhw_fcdhw` with maps whose last loop is the channel", 17, 20)

WRAPPING_SUM = FormerMeaning(
    "a contraction, convolution or sum pooling into `i1`", 14, "adds `i1` values modulo 2", "takes their `or`"
)
GROUPS_FIRST = FormerMeaning(
    "`linalg.conv_2d_ngchw_fgchw`",
    17,
    "indexes its filter as (g, f, c, h, w)",
    "as (f, g, c, h, w)",
    GROUPS_FIRST_FILTER,
    FILTERS_FIRST_FILTER,
)
IGNORED_CAST = FormerMeaning(
    "`cast_unsigned` on `linalg.batch_matmul` or `linalg.batch_reduce_matmul`", 20, "ignores its `cast`", "obeys it"
)
