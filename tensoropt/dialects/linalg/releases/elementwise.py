"""The elementwise ops: `elemwise_*` in old releases, and `linalg.elementwise` alone in the trunk."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from tensoropt.dialects.linalg import syntax
from tensoropt.dialects.linalg.ops import Elementwise, Generic, Structured
from tensoropt.dialects.linalg.ops.bodies import Named
from tensoropt.dialects.linalg.ops.named import (
    POINTWISE_FUNCTIONS,
    Pointwise,
)
from tensoropt.dialects.linalg.ops.scalars import ARITIES, ELEMENTWISE_KIND, TRUNK_UNARY
from tensoropt.dialects.linalg.releases import history
from tensoropt.dialects.linalg.releases.history import RELEASES
from tensoropt.dialects.linalg.releases.meanings import (
    generalize,
    restore_wrapping_sum,
    verify_structured,
)
from tensoropt.dialects.linalg.releases.ops import (
    Elemwise,
    ElemwiseBinary,
    ElemwiseUnary,
    SoftPlus2D,
)
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.unregistered import op_kind
from tensoropt.syntax import releases
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import become, retired
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.used_features import UsedFeatures
from tensoropt.syntax.state import OperationState

_FUNCTIONS = {op_kind(f"linalg.{mnemonic}"): function for mnemonic, function in POINTWISE_FUNCTIONS.items()}


@RELEASES.upgrades(ElemwiseUnary, ElemwiseBinary)
def to_elementwise(op: Elemwise, used_features: UsedFeatures) -> None:
    verify_structured(op)
    used_features.note(releases.word_feature(op.function, history.HISTORY.words), op.offset)
    if len(set(op.scalar_types)) > 1 or op.needs_generic_form():
        generalize(op)
    else:
        become(op, Elementwise, [op.inputs, op.outputs], kind=op.function, indexing_maps=op.indexing_maps)


@RELEASES.upgrades(SoftPlus2D)
def generalize_soft_plus(op: SoftPlus2D, used_features: UsedFeatures) -> None:
    verify_structured(op)
    generalize(op)


def _restore(op: Structured, kind: type[Named], /, **properties: Any) -> bool:
    """Replaces the op by a named one, if that computes the same."""
    named = kind.build([op.inputs, op.outputs], op.result_types, **properties)
    named.regions = op.regions
    is_same = (
        len(op.outputs) == 1
        and (named.indexing_maps, named.iterator_types) == (op.indexing_maps, op.iterator_types)
        and not named.needs_generic_form()
    )
    named.drop_uses()
    if is_same:
        become(op, kind, [op.inputs, op.outputs], **properties)
    return is_same


def _restore_elemwise(op: Structured, functions: Sequence[str], downgrade: Downgrade) -> bool:
    kind = ElemwiseUnary if len(op.inputs) == 1 else ElemwiseBinary
    written = downgrade.input_line(op)
    omits_default = written.startswith(kind.name) and not re.search(r"\bfun\b", written)
    return downgrade.has_op(kind) and any(
        _restore(op, kind, fun=None if omits_default and function == kind.default_function else function, cast=cast)
        for function, cast in product(functions, (None, "cast_unsigned"))
        if function in kind.functions.cases and downgrade.has(releases.word_feature(function, history.HISTORY.words))
    )


@RELEASES.downgrades(Elementwise)
def downgrade_elementwise(op: Elementwise, downgrade: Downgrade) -> None:
    if downgrade.has_op(Elementwise):
        if downgrade.has(history.KIND_ALONE) and not downgrade.is_irregular(op):
            become(op, _WithKindAlone, [op.inputs, op.outputs], kind=op.kind, indexing_maps=op.indexing_maps)
    elif downgrade.is_irregular(op) or len(set(op.scalar_types)) > 1 or not _restore_elemwise(op, [op.kind], downgrade):
        generalize(op)


@RELEASES.downgrades(Generic)
def restore_retired_name(op: Generic, downgrade: Downgrade) -> None:
    """Of a generic that an upgrade made."""
    written = downgrade.input_line(op)
    if written.startswith((ElemwiseUnary.name, ElemwiseBinary.name)):
        _restore_elemwise(op, [*ARITIES], downgrade)
    elif written.startswith(Elementwise.name) and downgrade.has(history.KIND_ALONE):
        maps = op.indexing_maps
        any(_restore(op, _WithKindAlone, kind=function, indexing_maps=maps) for function in TRUNK_UNARY)
    elif written.startswith(SoftPlus2D.name) and downgrade.has_op(SoftPlus2D):
        _restore(op, SoftPlus2D)
    else:
        restore_wrapping_sum(op, downgrade)


# The trunk.


@retired(Elementwise.name)
class _WithKindAlone(Elementwise):
    pass


@RELEASES.rule
def kind_alone(op: OperationState, kind: Token | Attribute) -> Attribute:
    try:
        return kind if isinstance(kind, Attribute) else ELEMENTWISE_KIND.of(kind.text)
    except ValueError as error:
        raise op.error(str(error)) from None


@RELEASES.reads(Elementwise)
def elementwise_with_kind_alone(op: OperationState, kind: Attribute, maps: None) -> None:
    op.note_feature(history.KIND_ALONE)
    syntax.elementwise(op, kind, maps)


@RELEASES.prints(_WithKindAlone, per_form=True)
def print_with_kind_alone(op: Elementwise, p: Printer) -> str:
    return f" <{op.kind}>{syntax.print_with_maps(op, p, syntax.identity_maps(op.kind, op.operand_types))}"


@RELEASES.new_features(Elementwise)
def kind_features(op: Elementwise) -> Iterator[Feature]:
    yield history.KIND_WITH_KEYWORD


@RELEASES.upgrades(Elementwise)
def generalize_later_kind(op: Elementwise, used_features: UsedFeatures) -> None:
    if op.shows_other_release():
        verify_structured(op)
        used_features.note(releases.word_feature(op.kind, history.HISTORY.words), op.offset)
        generalize(op)


@RELEASES.downgrades(*_FUNCTIONS)
def downgrade_named_function(op: Pointwise, downgrade: Downgrade) -> None:
    if downgrade.has_op(type(op)):
        return
    function, maps = _FUNCTIONS[type(op)], op.indexing_maps
    if not downgrade.has(history.KIND_ALONE) or not _restore(op, _WithKindAlone, kind=function, indexing_maps=maps):
        generalize(op)
