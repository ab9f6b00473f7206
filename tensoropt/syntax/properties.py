"""Checks the `<{...}>` of an op in generic form, as far as MLIR does while it reads. The verifier does the rest."""

from __future__ import annotations

from tensoropt.ir.builtin import types
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, DenseArrayAttr, DictionaryAttr, IntegerAttr, TypeAttr
from tensoropt.ir.forms import SEGMENT_SIZES
from tensoropt.ir.operation import Operation

# An unregistered op's properties may be any attribute. Unless it is a dictionary with entries, it is kept under this
# key, which no dictionary in the text can have.
WHOLE_PROPERTIES = ""


def current_key(kind: type[Operation], key: str) -> str:
    """MLIR still reads the name that the segment sizes once had."""
    return SEGMENT_SIZES if key == "operand_segment_sizes" and kind.has_segments else key


def property_fault(kind: type[Operation], properties: Attribute) -> str | None:
    if not kind.property_fields and not kind.has_segments:
        return "this operation does not support properties"
    if not isinstance(properties, DictionaryAttr):
        return "expected DictionaryAttr to set properties"
    for key, attribute in properties.items:
        field = kind.property_fields.get(key)
        if field and not field.constraint.accepts(attribute):  # noqa: SIM102 - the second test is the costly one
            if not any(map(field.constraint.accepts, _plainest_of_class(attribute))):
                return f"Invalid attribute `{key}` in property conversion: {attribute}"
    sizes = properties.entries.get(SEGMENT_SIZES)
    if not kind.has_segments or sizes is None:
        return None
    if not isinstance(sizes, DenseArrayAttr) or sizes.element is not types.I32:
        return "expected DenseI32ArrayAttr for key `value`"
    if len(sizes.values) != len(kind.operand_fields):
        return f"size mismatch in attribute conversion: {len(sizes.values)} vs {len(kind.operand_fields)}"
    return None


def _plainest_of_class(attribute: Attribute) -> list[Attribute]:
    """A property that accepts one of these can hold the attribute, whose fault is then the verifier's to report."""
    match attribute:
        case ArrayAttr():
            return [ArrayAttr(())]
        case DenseArrayAttr():
            return [DenseArrayAttr((), attribute.element)]
        case IntegerAttr():
            return [IntegerAttr(1, type_) for type_ in (types.I32, types.I64, types.INDEX)]
        case TypeAttr():
            return [TypeAttr(types.FunctionType((), ())), TypeAttr(types.MemRefType((), types.I1))]
    return []
