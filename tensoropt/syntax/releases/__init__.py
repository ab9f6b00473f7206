"""What differs between the LLVM releases whose syntax we read and write. The IR itself is always the latest's.

This is the table alone. `legacy.py` tells how it is applied, and `docs/releases.md` is generated from it.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

OLDEST, LATEST = 14, 22


class Feature(NamedTuple):
    """A piece of syntax, and the releases that accept it."""

    text: str
    first: int = OLDEST
    last: int = LATEST

    def is_in(self, release: int) -> bool:
        return self.first <= release <= self.last

    @property
    def quoted(self) -> str:
        """The text, as a message has it."""
        return self.text.replace("`", "'")

    @property
    def releases(self) -> str:
        if self.first == self.last:
            return str(self.first)
        return f"{self.first} and later" if self.last == LATEST else f"{self.first} to {self.last}"


class FormerMeaning(NamedTuple):
    """What some text meant up to a release. Later ones accept it too, and mean something else."""

    text: str
    last: int
    then: str
    now: str
    proof: Feature | None = None  # It shows the former meaning even in text that mixes releases.
    disproof: Feature | None = None


# The op names that not every release has: the first release, the last, a dialect, and its ops.
OP_NAMES = (
    (14, 14, "builtin", "func"),
    (14, 14, "linalg", "soft_plus_2d"),
    (14, 14, "std", "assert br call call_indirect cond_br constant return select splat switch"),
    (14, 15, "linalg", "init_tensor"),
    (14, 15, "math", "abs"),
    (14, 17, "arith", "maxf minf"),
    (14, 18, "linalg", "matmul_unsigned"),
    (14, 20, "bufferization", "to_memref"),
    (15, 16, "scf", "foreach_thread foreach_thread.perform_concurrently"),
    (15, 20, "linalg", "elemwise_binary elemwise_unary"),
    (15, 22, "arith", "select"),
    (15, 22, "bufferization", "alloc_tensor"),
    (15, 22, "cf", "assert br cond_br switch"),
    (15, 22, "func", "call call_indirect constant func return"),
    (15, 22, "linalg", "conv_2d_ngchw_fgchw conv_2d_nhwc_fhwc copy pooling_nchw_sum"),
    (15, 22, "linalg", "depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw"),
    (15, 22, "linalg", "depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm"),
    (15, 22, "math", "round tan"),
    (15, 22, "tensor", "parallel_insert_slice splat"),
    (16, 20, "tensor", "pack unpack"),
    (16, 21, "linalg", "batch_matmul_transpose_b matmul_transpose_b"),
    (16, 22, "affine", "delinearize_index"),
    (16, 22, "arith", "addui_extended index_castui mulsi_extended mului_extended"),
    (16, 22, "linalg", "batch_reduce_matmul broadcast conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q map reduce transpose"),
    (16, 22, "linalg", "pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_max_unsigned"),
    (16, 22, "linalg", "pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum"),
    (16, 22, "math", "absf absi cbrt fpowi ipowi roundeven trunc"),
    (16, 22, "scf", "index_switch"),
    (16, 22, "tensor", "empty gather scatter"),
    (17, 21, "linalg", "batch_matmul_transpose_a matmul_transpose_a"),
    (17, 22, "linalg", "abs add ceil div div_unsigned exp floor log max mul negf softmax sub"),
    (17, 22, "linalg", "conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw"),
    (17, 22, "scf", "forall forall.in_parallel"),
    (17, 22, "tensor", "bitcast"),
    (17, 22, "ub", "poison"),
    (18, 22, "arith", "maximumf maxnumf minimumf minnumf"),
    (18, 22, "bufferization", "materialize_in_destination"),
    (18, 22, "linalg", "batch_mmt4d batch_vecmat conv_2d_ngchw_gfchw conv_2d_nhwc_fhwc_q"),
    (18, 22, "math", "acos acosh asin asinh atanh cosh sinh"),
    (18, 22, "tensor", "concat"),
    (19, 22, "linalg", "conv_2d_ngchw_gfchw_q erf min powf reciprocal round rsqrt select sqrt square tanh"),
    (19, 22, "linalg", "winograd_filter_transform winograd_input_transform winograd_output_transform"),
    (20, 22, "affine", "linearize_index"),
    (20, 22, "linalg", "conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q"),
    (21, 22, "arith", "scaling_extf scaling_truncf"),
    (21, 22, "bufferization", "to_buffer"),
    (21, 22, "linalg", "contract elementwise pack unpack"),
    (21, 22, "math", "erfc isfinite isinf isnan isnormal"),
    (22, 22, "math", "clampf sincos"),
    (22, 22, "ub", "unreachable"),
)

# Each former name, and the op that it stands for.
RENAMED = {
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "bufferization.to_memref": "bufferization.to_buffer",
    "builtin.func": "func.func",
    "math.abs": "math.absf",
    "scf.foreach_thread.perform_concurrently": "scf.forall.in_parallel",
    "std.assert": "cf.assert",
    "std.br": "cf.br",
    "std.call": "func.call",
    "std.call_indirect": "func.call_indirect",
    "std.cond_br": "cf.cond_br",
    "std.constant": "func.constant",
    "std.return": "func.return",
    "std.select": "arith.select",
    "std.splat": "tensor.splat",
    "std.switch": "cf.switch",
    "tensor.pack": "linalg.pack",
    "tensor.unpack": "linalg.unpack",
}

_WINOGRAD_TRANSFORMS = [f"linalg.winograd_{step}_transform" for step in ("filter", "input", "output")]

# The names after which an earlier release has another syntax.
RESPELLED = (
    "bufferization.to_memref",
    "bufferization.to_tensor",
    "linalg.fill",
    *_WINOGRAD_TRANSFORMS,
    "scf.reduce",
    "tensor.expand_shape",
)

# Earlier releases accept a `cast` on these, as a discardable attribute.
ONCE_IGNORED_CAST = ("linalg.batch_matmul", "linalg.batch_reduce_matmul")

# The properties that ops gained: the first release, the property, and the ops or whole dialects. The latest holds.
PROPERTIES = (
    (15, "cast", "linalg.matmul"),
    (16, "fastmath", "arith math"),
    (17, "read_only", "bufferization.to_buffer"),
    (17, "restrict", "bufferization.to_tensor"),
    (17, "writable", "bufferization.to_tensor"),
    (18, "fastmath", "arith.cmpf complex"),
    (18, "overflowFlags", "arith.addi arith.muli arith.subi"),
    (19, "fastmath", "arith.extf arith.truncf"),
    (19, "overflowFlags", "arith.shli"),
    (19, "roundingmode", "arith.truncf"),
    (19, "static_output_shape", "tensor.expand_shape"),
    (20, "indexing_maps", "linalg.matmul"),
    (21, "branch_weights", "cf.cond_br"),
    (21, "cast", " ".join(ONCE_IGNORED_CAST)),
    (21, "fmr", "linalg"),
    (21, "indexing_maps", "linalg.batch_matmul linalg.batch_reduce_matmul"),
    (21, "overflowFlags", "arith.trunci"),
    (22, "isExact", "arith"),
    (22, "no_inline", "scf.execute_region"),
    (22, "unsignedCmp", "scf.for"),
)
# Likewise, those that an earlier release keeps among the discardable attributes.
FORMER_ATTRIBUTES = (
    (18, "value", "ub.poison"),
    (20, "no_inline", "func.call func.func"),
    (21, "arg_attrs", "func.call func.call_indirect"),
    (21, "res_attrs", "func.call func.call_indirect"),
)
# The properties that ops lost. They are read as attributes, for the upgrade to find.
FORMER_PROPERTIES = dict.fromkeys(_WINOGRAD_TRANSFORMS, ("m", "r"))

# The float types, enumerations and scalar functions of linalg that came later, by their first release.
WORDS = {
    15: "#linalg.binary_fn #linalg.type_fn #linalg.unary_fn",
    16: "f8E4M3FN f8E5M2 #arith.fastmath #linalg.iterator_type",
    17: "f8E4M3B11FNUZ f8E4M3FNUZ f8E5M2FNUZ tf32 div div_unsigned",
    18: "#arith.overflow",
    19: "f8E4M3 #linalg.ternary_fn erf powf reciprocal round rsqrt sqrt square tanh",
    20: "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E8M0FNU",
    21: "#linalg.elementwise_kind",
}

# Custom forms.
FILL_IN_PARENTHESES = Feature("`linalg.fill(%value, %init)`", last=14)
FILL_WITH_INS = Feature("`linalg.fill` with `ins` and `outs`", 15)
CASTING_FILL = Feature("a `linalg.fill` that casts its value", 15, 21)
WINDOW_ITERATOR = Feature('the iterator type `"window"`', last=15)
MAP_WITHOUT_INIT = Feature("a `linalg.map` body with no argument for the init", 16, 21)
MAP_WITH_INIT = Feature("a `linalg.map` body with an argument for the init", 22)
MAPS_AFTER_RESULTS = Feature("`linalg.matmul` with `indexing_maps` after its results", 20, 20)
OPTIONAL_STRIDES = Feature("a convolution without `strides` or `dilations`", 15)
GROUPS_FIRST_FILTER = Feature("`linalg.conv_2d_ngchw_fgchw` with the filter of `conv_2d_ngchw_gfchw`", 15, 17)
FILTERS_FIRST_FILTER = Feature("`linalg.conv_2d_ngchw_fgchw` with the filter that its name says", 18)
COMPLEX_NAMED_OP = Feature("a named op on complex numbers", 15)
CAST_TO_COMPLEX = Feature("a named op that casts to a complex type", 17)
CASTING_BATCH_REDUCE = Feature("a `linalg.batch_reduce_matmul` that casts its first input", 20)
WINOGRAD_M_AND_R = Feature("a Winograd transform with `m` and `r`", 19, 20)
EXPAND_WITHOUT_SHAPE = Feature("`tensor.expand_shape` without `output_shape`", last=18)
SEVERAL_DYNAMIC_SIZES = Feature("expanding one dim into several dynamic ones", 19)
IDENTITY_RESHAPE = Feature("an expand or a collapse that keeps the rank", 19)
DYNAMIC_SPLAT = Feature("`tensor.splat` with dynamic sizes", 18)
PADDING_OF_MINUS_ONE = Feature("a static padding of -1", 16)
THREADS_WITHOUT_OUTPUTS = Feature("`scf.foreach_thread` with results but no `shared_outs`", 15, 15)
SHARED_OUTPUTS = Feature("`shared_outs`", 16)
DEVICE_MAPPING = Feature("a device `mapping`", 16)
INTEGER_LOOP = Feature("`scf.for` over an integer type", 17)
SEPARATE_REDUCTIONS = Feature("an `scf.reduce` for each value, then `scf.yield`", last=17)
REDUCE_AS_TERMINATOR = Feature("`scf.reduce` as the terminator", 18)
BASIS_OF_VALUES = Feature("`affine.delinearize_index` without `static_basis`", 16, 19)
STATIC_BASIS = Feature("a basis with static sizes or without its outer bound", 20)
BUFFER_TYPE_ALONE = Feature("`to_tensor` or `to_memref` with the memref type alone", last=19)
TENSOR_AND_BUFFER_TYPES = Feature("`to_tensor` or `to_memref` with both types", 20)
SIZE_HINT = Feature("`size_hint`", 16)
ANY_MEMORY_SPACE = Feature("a `memory_space` that is not a `ui64`", 16)

# The generic form.
FUNCTION_TYPE_AS_TYPE = Feature("a function's `type` attribute", last=14)
DENSE_SEGMENT_SIZES = Feature("`operand_segment_sizes = dense<...>`", last=15)
STATIC_LISTS = Feature("`static_sizes = [4, -1]` and its like", last=15)
STRING_ITERATORS = Feature("iterator types as strings in the generic form", last=15)
CHANNEL_LOOP_LAST = Feature("`linalg.conv_3d_ncdhw_fcdhw` with maps whose last loop is the channel", 17, 20)
PROPERTY_DICTIONARY = Feature("`<{...}>`", 17)
CAMEL_CASE_SEGMENTS = Feature("`operandSegmentSizes`", 17)

# Types, attributes and locations.
TYPE_KEYWORD = Feature("`!alias = type ...`", last=14)
UNQUOTED_DIALECT_BODY = Feature("`!dialect<...>` or `#dialect<...>` without quotes", 15)
OFFSET_AND_STRIDES = Feature("`memref<..., offset: 0, strides: [1]>`", last=15)
STRIDED_LAYOUT = Feature("`strided<...>`", 16)
BRACKETED_ARRAY = Feature("`[:i64 1, 2]`", 15, 15)
DENSE_ARRAY = Feature("`array<...>`", 16)
OPAQUE_ELISION = Feature('`opaque<"elided_large_const", ...>`', last=15)
DENSE_RESOURCE = Feature("`dense_resource`", 16)
SCALABLE_GROUP = Feature("`vector<[2x4]xf32>`", last=16)
SCALABLE_DIMS = Feature("a scalable dim before the last of a vector", 17)
DISTINCT = Feature("`distinct[...]`", 17)
LOCATION_RANGE = Feature("a location with a range or without a column", 20)

# Meanings.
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


@cache
def _op_features() -> dict[str, Feature]:
    names = [(f"{dialect}.{op}", first, last) for first, last, dialect, ops in OP_NAMES for op in ops.split()]
    return {name: Feature(f"`{name}`", first, last) for name, first, last in names}


def op_feature(name: str) -> Feature:
    return _op_features().get(name) or Feature(f"`{name}`")


@cache
def op_features(name: str) -> dict[str, Feature]:
    """Each name that an op has had, the oldest first."""
    return {it: op_feature(it) for it in (*(old for old, new in RENAMED.items() if new == name), name)}


@cache
def property_feature(name: str, key: str, rows: tuple[tuple[int, str, str], ...] = PROPERTIES) -> Feature:
    owners = {name, name.partition(".")[0]}
    firsts = [first for first, known, ops in rows if known == key and owners.intersection(ops.split())]
    return Feature(f"`{key}` on `{name}`", max(firsts, default=OLDEST))


def word_feature(word: str) -> Feature:
    return Feature(f"`{word}`", next((first for first, words in WORDS.items() if word in words.split()), OLDEST))
