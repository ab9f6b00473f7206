"""How old releases write an op's properties in the generic form."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.ir.builtin.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
)
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.enums import ENUMERATIONS, EnumAttr
from tensoropt.ir.builtin.types import DYNAMIC, I32, I64, RankedTensorType, VectorType
from tensoropt.ir.forms import MEMOIZED_MAPS, SEGMENT_SIZES, Form
from tensoropt.syntax import releases
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.used_features import has_channel_loop_last

# Each static list, and what stood in it for a dynamic entry.
_DYNAMIC_MARKERS = {
    "static_offsets": DYNAMIC,
    "static_strides": DYNAMIC,
    "static_sizes": -1,
    "static_low": -1,
    "static_high": -1,
}
# Each list of counts, and the type of the `dense<...>` that held it.
_COUNT_HOLDERS: dict[str, type[VectorType | RankedTensorType]] = {
    SEGMENT_SIZES: VectorType,
    "case_operand_segments": RankedTensorType,
}
_MOST_COUNTS = 1 << 20  # A longer splat is no op's.


def upgraded_form(form: Form) -> tuple[Form, list[Feature]]:
    """With the old spellings that it had. What is not well formed is left for the verifier."""
    if not form.kind.is_registered:
        return form, []
    properties, attributes = dict(form.properties.entries), dict(form.attributes.entries)
    # It caches what the op's name implies. Releases number the loops of some ops differently, and work it out anew.
    attributes.pop(MEMOIZED_MAPS, None)
    features = [releases.CHANNEL_LOOP_LAST] if has_channel_loop_last(form) else []
    if form.kind.name == "func.func" and "function_type" not in properties and "type" in attributes:
        properties["function_type"] = attributes.pop("type")
        features.append(releases.FUNCTION_TYPE_AS_TYPE)
    for key, attribute in form.properties.items:
        if found := _upgraded_property(form, key, attribute):
            properties[key] = found[0]
            features.append(found[1])
    types = form.operand_types, form.result_types
    return Form.of(form.kind, DictionaryAttr(properties), DictionaryAttr(attributes), *types), features


def _upgraded_property(form: Form, key: str, attribute: Attribute) -> tuple[Attribute, Feature] | None:
    if key in _COUNT_HOLDERS and isinstance(attribute, DenseElementsAttr):
        if attribute.type.element is not I32 or attribute.type.element_count > _MOST_COUNTS:
            return None
        counts = [it.value for it in attribute.elements() if isinstance(it, IntegerAttr)]
        if key == SEGMENT_SIZES and form.kind.name == "bufferization.alloc_tensor":
            counts.append(0)  # For `size_hint`.
        return DenseArrayAttr(counts, I32), releases.DENSE_SEGMENT_SIZES
    if not isinstance(attribute, ArrayAttr):
        return None
    if key in _DYNAMIC_MARKERS:
        numbers = [it.value for it in attribute.elements if isinstance(it, IntegerAttr) and it.type is I64]
        if len(numbers) == len(attribute.elements):
            return DenseArrayAttr(
                [DYNAMIC if it == _DYNAMIC_MARKERS[key] else it for it in numbers]
            ), releases.STATIC_LISTS
    if key == "iterator_types" and attribute.elements:
        iterator_type = ENUMERATIONS["linalg.iterator_type"]
        words = [it.value if isinstance(it, StringAttr) else "" for it in attribute.elements]
        words = ["reduction" if word == "window" else word for word in words]
        if all(word in iterator_type.cases for word in words):
            return ArrayAttr(map(iterator_type.of, words)), releases.STRING_ITERATORS
    return None


def generic_dictionaries(
    name: str, properties: Mapping[str, Attribute], attributes: Mapping[str, Attribute], release: int
) -> tuple[dict[str, Attribute], dict[str, Attribute]]:
    """What the release writes between `<{` and `}>`, and what between `{` and `}`."""
    inherent: dict[str, Attribute] = {}
    discardable = {key: it for key, it in attributes.items() if key != MEMOIZED_MAPS}
    for key, attribute in properties.items():
        is_property = releases.property_feature(name, key, releases.FORMER_ATTRIBUTES).is_in(release)
        holder = inherent if is_property and releases.PROPERTY_DICTIONARY.is_in(release) else discardable
        holder[_older_key(key, release)] = _older_property(name, key, attribute, release)
    return inherent, discardable


def _older_key(key: str, release: int) -> str:
    if key == SEGMENT_SIZES and not releases.CAMEL_CASE_SEGMENTS.is_in(release):
        return "operand_segment_sizes"
    return "type" if key == "function_type" and releases.FUNCTION_TYPE_AS_TYPE.is_in(release) else key


def _older_property(name: str, key: str, attribute: Attribute, release: int) -> Attribute:
    if isinstance(attribute, DenseArrayAttr):
        values = attribute.values
        if key in _COUNT_HOLDERS and releases.DENSE_SEGMENT_SIZES.is_in(release):
            values = values[:2] if name == "bufferization.alloc_tensor" else values
            type_ = (_COUNT_HOLDERS[key] if values else RankedTensorType)([len(values)], I32)
            return DenseElementsAttr.of([IntegerAttr(it, I32) for it in values], type_)
        if key in _DYNAMIC_MARKERS and releases.STATIC_LISTS.is_in(release):
            return ArrayAttr([IntegerAttr(_DYNAMIC_MARKERS[key] if it == DYNAMIC else it, I64) for it in values])
    if key == "iterator_types" and isinstance(attribute, ArrayAttr) and releases.STRING_ITERATORS.is_in(release):
        return ArrayAttr([StringAttr(it.text) if isinstance(it, EnumAttr) else it for it in attribute.elements])
    return attribute
