"""The named ops whose text means one thing to an old release and another to the latest.

Reading gives each the IR of what its source means. Printing for such a release gives it back its text.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tensoropt.dialects.linalg.ops import Generic, MatmulLike, Structured
from tensoropt.dialects.linalg.ops.bodies import BodyTemplate, Named, stamp
from tensoropt.dialects.linalg.ops.named import StridedConvolution, decode_maps
from tensoropt.dialects.linalg.releases import history
from tensoropt.dialects.linalg.releases.ops import CONV_FGCHW, CONV_GFCHW
from tensoropt.ir.builtin.attributes import DictionaryAttr
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.unregistered import op_kind
from tensoropt.shapes import loops
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import become, verify_alone
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.sources import SourceReleases

_WRAPPING = {"arith.ori": "arith.addi", "arith.andi": "arith.muli"}


def generalize(op: Structured) -> None:
    become(op, Generic, [op.inputs, op.outputs], indexing_maps=op.indexing_maps, iterator_types=op.iterator_types)


def verify_structured(op: Structured) -> None:
    verify_alone(op)
    Structured.verify_regions(op)


def steps(op: StridedConvolution) -> dict[str, Any]:
    """As attributes, since each may be a tensor or a vector."""
    return {key: op.properties.get(key) for key in ("strides", "dilations")}


def _is_well_formed(op: Named) -> bool:
    """If not, the verifier will report it, in its turn."""
    try:
        verify_alone(op)
    except MlirError:
        return False
    return len(op.operands) == op.input_count + 1 and len(op.outputs) == 1


def apply_source_meaning(op: Named, sources: SourceReleases) -> None:
    if not _is_well_formed(op):
        return
    if isinstance(op, StridedConvolution) and type(op) is CONV_FGCHW:
        # With one group and one filter, the layouts are the same.
        if sources.mean(op, history.GROUPS_FIRST, matters=op.shapes[1][:2] != (1, 1)):
            become(op, CONV_GFCHW, [op.inputs, op.outputs], **steps(op))
    elif sources.is_custom(op) and op.ors_booleans and sources.mean(op, history.WRAPPING_SUM):
        _wrap_sums(op)
    elif isinstance(op, MatmulLike) and (op.name, "cast") in history.RELEASES.once_ignored and "cast" in op.properties:
        _drop_ignored_cast(op, sources)


# linalg.conv_2d_ngchw_fgchw


def filter_layout(op: StridedConvolution) -> Iterator[Feature]:
    """The one that its static sizes fit, if they do not fit both."""
    if not _is_well_formed(op):
        return
    layouts = {history.GROUPS_FIRST_FILTER: CONV_GFCHW, history.FILTERS_FIRST_FILTER: CONV_FGCHW}
    fitting = []
    for feature, kind in layouts.items():
        assert issubclass(kind, StridedConvolution)
        maps = decode_maps(kind.subscripts, op.strides or (), op.dilations or ())
        if not loops.indexing_fault(maps, op.shapes, len(op.iterator_types)):
            fitting.append(feature)
    if len(fitting) == 1:
        yield from fitting


# Sums of `i1`.


def _wrapping_template(op: Named) -> BodyTemplate:
    def wrapping(form: Form) -> Form:
        if form.kind.name not in _WRAPPING:
            return form
        kind = op_kind(_WRAPPING[form.kind.name])
        return Form.of(
            kind, kind.encode_properties({}, {}, None), form.attributes, form.operand_types, form.result_types
        )

    return tuple([(wrapping(form), operands) for form, operands in op.template])


def _wrap_sums(op: Named) -> None:
    Structured.verify_regions(op)
    stamp(op, op.scalar_types, _wrapping_template(op), op.body_location)
    generalize(op)


def restore_wrapping_sum(op: Generic, downgrade: Downgrade) -> None:
    """Of a generic that `_wrap_sums` made, unless a pass has changed what it computes."""
    form = downgrade.former_form(op, history.WRAPPING_SUM)
    if form is None or len(op.operands) != len(form.operand_types) or len(op.outputs) != 1:
        return
    named = form.kind(
        Form.of(form.kind, form.properties, op.attributes, op.operand_types, op.result_types), op.operands
    )
    assert isinstance(named, Named)
    values = [*op.body.arguments, *(result for nested in op.body for result in nested.results)]
    numbers = {value: number for number, value in enumerate(values)}
    body = tuple([(nested.form, tuple(map(numbers.get, nested.operands))) for nested in op.body])
    is_same = (named.indexing_maps, named.iterator_types) == (
        op.indexing_maps,
        op.iterator_types,
    ) and body == _wrapping_template(named)
    named.drop_uses()
    if is_same:
        properties = {key: it for key, it in form.properties.items if key != SEGMENT_SIZES}
        downgrade.revisit(become(op, form.kind, [op.inputs, op.outputs], **properties))


# The `cast` of a batched matmul.


def _drop_ignored_cast(op: MatmulLike, sources: SourceReleases) -> None:
    signed = type(op).build([op.inputs, op.outputs], op.result_types)
    signed.drop_uses()
    is_custom = sources.is_custom(op)
    matters = is_custom and signed.template != op.template
    if sources.mean(op, history.IGNORED_CAST, matters=matters):
        op.update(cast=None)
        if is_custom:
            op.add_body()


def restore_ignored_cast(op: MatmulLike, downgrade: Downgrade) -> None:
    """As the discardable attribute that it was."""
    form = downgrade.former_form(op, history.IGNORED_CAST)
    if form is not None and form.kind is type(op):
        op.set_attributes(DictionaryAttr({**op.attributes.entries, "cast": form.properties.entries["cast"]}))
