"""How old releases write an op's properties in the generic form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensoropt.ir.builtin.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
)
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, I32, I64, RankedTensorType, VectorType
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax import releases
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import Dictionary, release_syntax_of
from tensoropt.syntax.releases.history import history_of, release_in

# Each static list, and what stood in it for a dynamic entry.
_DYNAMIC_MARKERS = {
    "static_offsets": DYNAMIC,
    "static_strides": DYNAMIC,
    "static_sizes": -1,
    "static_low": -1,
    "static_high": -1,
}
_MOST_COUNTS = 1 << 20  # A longer splat is no op's.


def upgraded_form(form: Form) -> tuple[Form, list[Feature]]:
    """With the old spellings that it had. What is not well formed is left for the verifier."""
    if not form.kind.is_registered:
        return form, []
    properties, attributes = dict(form.properties.entries), dict(form.attributes.entries)
    features = []
    for key, attribute in form.properties.items:
        if found := _upgraded_property(key, attribute):
            properties[key] = found[0]
            features.append(found[1])
    syntax = release_syntax_of(form.kind.package)
    if syntax is not None and (function := syntax.generic_upgrades.get(form.kind)):
        features += function(form, properties, attributes)
    types = form.operand_types, form.result_types
    return Form.of(form.kind, DictionaryAttr(properties), DictionaryAttr(attributes), *types), features


def _upgraded_property(key: str, attribute: Attribute) -> tuple[Attribute, Feature] | None:
    if key == SEGMENT_SIZES and (counts := upgraded_counts(attribute)):
        return counts, releases.DENSE_SEGMENT_SIZES
    if key in _DYNAMIC_MARKERS and isinstance(attribute, ArrayAttr):
        numbers = [it.value for it in attribute.elements if isinstance(it, IntegerAttr) and it.type is I64]
        if len(numbers) == len(attribute.elements):
            entries = [DYNAMIC if it == _DYNAMIC_MARKERS[key] else it for it in numbers]
            return DenseArrayAttr(entries), releases.STATIC_LISTS
    return None


def upgraded_counts(attribute: Attribute | None) -> DenseArrayAttr | None:
    """Of a `dense<...>` that holds the sizes of groups of operands."""
    if not isinstance(attribute, DenseElementsAttr):
        return None
    if attribute.type.element is not I32 or attribute.type.element_count > _MOST_COUNTS:
        return None
    return DenseArrayAttr([it.value for it in attribute.elements() if isinstance(it, IntegerAttr)], I32)


def dense_counts(counts: Sequence[int], holder: type[VectorType | RankedTensorType]) -> DenseElementsAttr:
    return DenseElementsAttr.of([IntegerAttr(it, I32) for it in counts], holder([len(counts)], I32))


def generic_dictionaries(
    kind: type[Operation], properties: Mapping[str, Attribute], attributes: Mapping[str, Attribute], release: int
) -> tuple[Dictionary, Dictionary]:
    """What the release writes between `<{` and `}>`, and what between `{` and `}`."""
    declared, discardable = dict(properties), dict(attributes)
    syntax = release_syntax_of(kind.package)
    if syntax is not None and (function := syntax.generic_downgrades.get(kind)):
        function(declared, discardable, release)
    inherent: Dictionary = {}
    for key, attribute in declared.items():
        first = release_in(history_of(kind.name).former_attributes, kind.name, key) or releases.OLDEST
        holder = inherent if first <= release and releases.PROPERTY_DICTIONARY.is_in(release) else discardable
        is_snake_case = key == SEGMENT_SIZES and not releases.CAMEL_CASE_SEGMENTS.is_in(release)
        holder["operand_segment_sizes" if is_snake_case else key] = _older_property(key, attribute, release)
    return inherent, discardable


def _older_property(key: str, attribute: Attribute, release: int) -> Attribute:
    if isinstance(attribute, DenseArrayAttr):
        values = attribute.values
        if key == SEGMENT_SIZES and releases.DENSE_SEGMENT_SIZES.is_in(release):
            return dense_counts(values, VectorType if values else RankedTensorType)
        if key in _DYNAMIC_MARKERS and releases.STATIC_LISTS.is_in(release):
            return ArrayAttr([IntegerAttr(_DYNAMIC_MARKERS[key] if it == DYNAMIC else it, I64) for it in values])
    return attribute
