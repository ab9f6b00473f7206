"""Reads, upgrades, downgrades and prints the linalg ops of other releases, less the elementwise ones.

A structured op that a release lacks is printed as the `linalg.generic` that it stands for.
"""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.linalg import syntax
from tensoropt.dialects.linalg.ops import BatchReduceMatmul, Fill, Map, MatmulLike, Reduce, Structured
from tensoropt.dialects.linalg.ops.aggregates import FMR_CASES, Fmr, WinogradTransform
from tensoropt.dialects.linalg.ops.named import (
    Copy,
    StridedConvolution,
    Subscripted,
    WithCast,
    decode_maps,
    kinds_of,
    window_count,
)
from tensoropt.dialects.linalg.ops.scalars import ScalarBuilder
from tensoropt.dialects.linalg.ops.structured import scalar_type
from tensoropt.dialects.linalg.releases import history
from tensoropt.dialects.linalg.releases.history import RELEASES
from tensoropt.dialects.linalg.releases.meanings import (
    apply_source_meaning,
    filter_layout,
    generalize,
    restore_ignored_cast,
    steps,
    verify_structured,
)
from tensoropt.dialects.linalg.releases.ops import (
    CONV_FGCHW,
    CONV_GFCHW,
    MATMUL_UNSIGNED,
    MATMUL_VARIANTS,
    MISNAMED_CONV_GFCHW,
    WINOGRAD_WITH_M_AND_R,
    CastingFill,
    ElemwiseBinary,
    ElemwiseUnary,
    FillInParentheses,
    InitTensor,
    MapWithoutInit,
    MatmulVariant,
    ReduceWithBody,
    SoftPlus2D,
)
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import DictionaryAttr, IntegerAttr
from tensoropt.ir.builtin.types import I64, INDEX, ComplexType, ShapedType, Type
from tensoropt.ir.forms import SEGMENT_SIZES
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import Value
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import NATIVE, Feature
from tensoropt.syntax.releases.dialect import become, insert_before, verify_alone
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.used_features import UsedFeatures
from tensoropt.syntax.state import OperationState

_RETIRED_NAMED = (ElemwiseUnary, ElemwiseBinary, SoftPlus2D, *MATMUL_VARIANTS)
RELEASES.reads(*_RETIRED_NAMED)(syntax.named)
RELEASES.prints(CastingFill, MISNAMED_CONV_GFCHW, *_RETIRED_NAMED, per_form=True)(syntax.print_named)


RELEASES.clues(CONV_FGCHW)(filter_layout)
RELEASES.meanings(*kinds_of(Subscripted))(apply_source_meaning)


def _can_name(op: Structured, downgrade: Downgrade) -> bool:
    """Whether the release has the op, takes these element types, and would give it this body."""
    if not downgrade.has_op(type(op)):
        return False
    if not isinstance(op, Subscripted | Copy):
        return True
    return all(map(downgrade.has, _typed_features(op))) and (
        downgrade.release > history.WRAPPING_SUM.last or not op.ors_booleans
    )


def _typed_features(op: Structured) -> Iterator[Feature]:
    types, output = op.scalar_types, op.scalar_types[-1]
    if isinstance(output, ComplexType):
        yield history.COMPLEX_NAMED_OP
        if any(nested.name == "complex.create" for nested in op.body):
            yield history.CAST_TO_COMPLEX
    if isinstance(op, BatchReduceMatmul) and types[0] is not output:
        yield history.CASTING_BATCH_REDUCE


def generalize_if_lacking(op: Structured, downgrade: Downgrade) -> None:
    if not _can_name(op, downgrade):
        generalize(op)


for _kind in kinds_of(Structured):  # Unless it has a downgrade of its own.
    RELEASES.downgrades.setdefault(_kind, generalize_if_lacking)


# linalg.init_tensor


RELEASES.add_formats(InitTensor)


@RELEASES.upgrades(InitTensor)
def to_empty(op: InitTensor, used_features: UsedFeatures) -> None:
    verify_alone(op)
    become(op, Empty, [op.sizes])


@RELEASES.downgrades(Empty)
def to_init_tensor(op: Empty, downgrade: Downgrade) -> None:
    become(op, InitTensor, [op.dynamic_sizes], static_sizes=op.result.shape)


# linalg.fill


@RELEASES.reads(Fill)
def fill_in_parentheses(
    op: OperationState, value: Token, init: Token, value_type: Type, init_type: Type, result: Type | None
) -> None:
    op.note_feature(history.FILL_IN_PARENTHESES)
    op.add_operand(value, value_type)
    op.add_operand(init, init_type)
    op.result_types = [result] if result else []
    op.finish = syntax.add_implied_body


@RELEASES.prints(FillInParentheses, per_form=True)
def print_fill_in_parentheses(op: FillInParentheses, p: Printer) -> str:
    results = f" -> {p.types(op.result_types)}" if op.results else ""
    return f"({p.values(op.operands)}){p.attr_dict(op)} : {p.types(op.operand_types)}{results}"


@RELEASES.new_features(Fill)
def fill_features(op: Operation) -> Iterator[Feature]:
    yield history.FILL_WITH_INS


@RELEASES.upgrades(Fill)
def upgrade_fill(op: Fill, used_features: UsedFeatures) -> None:
    """fill(x) -> fill(cast(x)). A value of another type is a slip unless the text is old on other grounds."""
    if len(op.operands) != 2:
        return
    if SEGMENT_SIZES not in op.properties:
        used_features.note(history.FILL_IN_PARENTHESES, op.offset)
        op = become(op, Fill, op.operands)
    value, element = op.value, scalar_type(op.output.type)
    if (
        value.type is element
        or isinstance(value.type, ShapedType)
        or not history.CASTING_FILL.is_in(used_features.last)
    ):
        return
    casts = Block()
    cast = ScalarBuilder(casts, is_unsigned=False).cast(value, element)
    if cast is not value:
        used_features.note(history.CASTING_FILL, op.offset)
        for step in casts:
            casts.remove(step)
            insert_before(op, step)
        op.set_operand(0, cast)
        op.add_body()


@RELEASES.downgrades(Fill)
def downgrade_fill(op: Fill, downgrade: Downgrade) -> None:
    cast = op.value.op if downgrade.has(history.CASTING_FILL) else None
    if downgrade.has(history.FILL_IN_PARENTHESES):
        if downgrade.is_irregular(op) or op.value.type is INDEX:
            generalize(op)
        else:
            become(op, FillInParentheses, op.operands)
    elif cast is not None and cast.offset == op.offset != NO_OFFSET and _is_implied_cast(cast, op):
        become(op, CastingFill, [cast.operands, op.output]).add_body()
        if not cast.results[0].users:
            cast.erase()


def _is_implied_cast(cast: Operation, fill: Fill) -> bool:
    if len(cast.operands) != 1:
        return False
    implied = ScalarBuilder(Block(), is_unsigned=False).cast(Value(cast.operand_types[0]), fill.value.type).op
    return implied is not None and implied.form is cast.form


# Matrix products.


@RELEASES.upgrades(*MATMUL_VARIANTS)
def to_general_matmul(op: MatmulVariant, used_features: UsedFeatures) -> None:
    verify_structured(op)
    if "cast" in op.attributes.entries:  # This op ignores it, but the general one would obey it.
        generalize(op)
        return
    cast = "cast_unsigned" if op.casts_unsigned else op.properties.get("cast")
    become(op, op.general, [op.inputs, op.outputs], indexing_maps=op.indexing_maps, cast=cast)


@RELEASES.downgrades(*kinds_of(MatmulLike))
def downgrade_matmul(op: MatmulLike, downgrade: Downgrade) -> None:
    if not _can_name(op, downgrade):
        generalize(op)
        return
    restore_ignored_cast(op, downgrade)
    variants = [
        kind
        for kind in MATMUL_VARIANTS
        if kind.general is type(op)
        and downgrade.has_op(kind)
        and decode_maps(kind.subscripts) == op.indexing_maps
        and (issubclass(kind, WithCast) or op.casts_unsigned == (kind is MATMUL_UNSIGNED))
    ]
    is_expressible = (op.indexing_maps == op.default_maps or downgrade.has_property(op, "indexing_maps")) and (
        not op.casts_unsigned or downgrade.has_property(op, "cast")
    )
    if variants and (not is_expressible or downgrade.input_line(op).startswith(variants[0].name)):
        kind = variants[0]
        if not downgrade.is_irregular(op):
            become(op, kind, [op.inputs, op.outputs], **({"cast": op.cast} if issubclass(kind, WithCast) else {}))
            return
    if not is_expressible:
        generalize(op)


# Convolutions.


@RELEASES.downgrades(*kinds_of(StridedConvolution))
def downgrade_convolution(op: StridedConvolution, downgrade: Downgrade) -> None:
    is_misnamed = downgrade.has(history.GROUPS_FIRST_FILTER)
    # The name is ambiguous, so it is written only where the input had it.
    if is_misnamed and type(op) is CONV_GFCHW and downgrade.input_line(op).startswith(CONV_FGCHW.name):
        become(op, MISNAMED_CONV_GFCHW, [op.inputs, op.outputs], **steps(op))
    elif not _can_name(op, downgrade) or (is_misnamed and type(op) is CONV_FGCHW):
        generalize(op)
    elif not downgrade.has(history.OPTIONAL_STRIDES):
        ones = [1] * window_count(op.subscripts)
        op.update(**{key: given or ones for key, given in steps(op).items()})


# linalg.map


@RELEASES.new_features(Map)
def map_features(op: Map) -> Iterator[Feature]:
    arguments = [argument for block in op.mapper.blocks for argument in block.arguments]
    if len(arguments) == len(op.operands) and arguments[-1].offset != NO_OFFSET:
        yield history.MAP_WITH_INIT


@RELEASES.upgrades(Map)
def add_init_argument(op: Map, used_features: UsedFeatures) -> None:
    if op.shows_other_release():
        used_features.note(history.MAP_WITHOUT_INIT, op.offset)
        op.regions[0].entry.add_argument(scalar_type(op.operand_types[-1]))


@RELEASES.downgrades(Map)
def drop_init_argument(op: Map, downgrade: Downgrade) -> None:
    if downgrade.has(history.MAP_WITH_INIT):
        return
    if not downgrade.has(history.MAP_WITHOUT_INIT) or op.body.arguments[-1].users:
        generalize(op)
    elif downgrade.is_generic or syntax.find_payload(op) is None:
        op.body.erase_arguments([len(op.inputs)])
        become(op, MapWithoutInit, [op.inputs, op.init])


@RELEASES.prints(MapWithoutInit, per_form=False)
def print_map_without_init(op: MapWithoutInit, p: Printer) -> str:
    return syntax.print_operands(op, p) + p.attr_dict(op) + syntax.print_long_body(op, p)


# linalg.reduce


@RELEASES.downgrades(Reduce)
def write_out_body(op: Reduce, downgrade: Downgrade) -> None:
    if not downgrade.has_op(Reduce):
        generalize(op)
    elif downgrade.release < NATIVE and not downgrade.is_irregular(op):
        become(op, ReduceWithBody, [op.inputs, op.outputs], dimensions=op.dimensions)


@RELEASES.prints(ReduceWithBody, per_form=False)
def print_reduce_with_body(op: ReduceWithBody, p: Printer) -> str:
    head = syntax.print_operands(op, p) + syntax.print_dims("dimensions", op.dimensions)
    return head + p.attr_dict(op) + syntax.print_long_body(op, p)


# Winograd transforms. The generic form's `m` and `r` are read as attributes, since the op no longer declares them.


@RELEASES.reads(*WINOGRAD_WITH_M_AND_R)
def winograd_m_and_r(
    op: OperationState, m: int, r: int, inputs: syntax.OperandGroup, outputs: syntax.OperandGroup, result: Type
) -> None:
    op.note_feature(history.WINOGRAD_M_AND_R)
    op.add_operands(*inputs)
    op.add_operands(*outputs)
    op.attributes.update(m=IntegerAttr(m, I64), r=IntegerAttr(r, I64))
    op.result_types = [result]


@RELEASES.upgrades(*WINOGRAD_WITH_M_AND_R)
def add_fmr(op: WinogradTransform, used_features: UsedFeatures) -> None:
    attributes = dict(op.attributes.entries)
    m, r = attributes.pop("m", None), attributes.pop("r", None)
    if "fmr" not in op.properties and isinstance(m, IntegerAttr) and isinstance(r, IntegerAttr):
        used_features.note(history.WINOGRAD_M_AND_R, op.offset)
        fmr = Fmr(m.value, r.value)
        if fmr not in FMR_CASES:
            raise op.error(f"has no equal in LLVM {NATIVE}: {fmr} is not one of {', '.join(map(str, FMR_CASES))}")
        op.set_attributes(DictionaryAttr(attributes))
        op.update(fmr=fmr)


@RELEASES.downgrades(*WINOGRAD_WITH_M_AND_R)
def split_fmr(op: WinogradTransform, downgrade: Downgrade) -> None:
    if not downgrade.has_property(op, "fmr"):
        become(op, WINOGRAD_WITH_M_AND_R[type(op)], op.operands, m=op.fmr.m, r=op.fmr.r)
