"""Checks an op against the fields that its class declares."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.fields import RegionField, SuccessorField, ValueField
from tensoropt.ir.declarations.type_relations import FAILED
from tensoropt.ir.forms import SEGMENT_SIZES, spans
from tensoropt.ir.operation import Operation

# Messages for too many or too few, by the number that the op declares; None stands for any other.
_COUNT_MESSAGES: dict[str, dict[int | None, str]] = {
    "regions": {0: "requires zero regions", 1: "requires one region", None: "expected {want} regions"},
    "results": {0: "requires zero results", 1: "requires one result", None: "expected {want} results"},
    "successors": {
        0: "requires 0 successors but found {have}",
        1: "requires 1 successor but found {have}",
        None: "requires {want} successors but found {have}",
    },
    "operands": {
        0: "requires zero operands",
        1: "requires a single operand",
        None: "expected {want} operands, but found {have}",
    },
}
_AT_LEAST_MESSAGES = {
    "regions": "expected {want} or more regions",
    "results": "expected {want} or more results",
    "successors": "requires at least {want} successors but found {have}",
    "operands": "expected {want} or more operands, but found {have}",
}


def verify_counts(op: Operation) -> None:
    _verify_count(op, "regions", op.region_fields, len(op.regions))
    _verify_count(op, "results", op.result_fields, len(op.results))
    _verify_count(op, "successors", op.successor_fields, len(op.successors))
    _verify_count(op, "operands", op.operand_fields, len(op.operands))


def _verify_count(
    op: Operation, what: str, fields: Sequence[ValueField | RegionField | SuccessorField], have: int
) -> None:
    if have == len(fields):
        return
    want = sum(not field.is_variadic for field in fields)
    if want == len(fields):
        messages = _COUNT_MESSAGES[what]
        raise op.error(messages.get(want, messages[None]).format(want=want, have=have))
    if have < want:
        raise op.error(_AT_LEAST_MESSAGES[what].format(want=want, have=have))


def verify_fields(op: Operation) -> None:
    """Properties, operands and results: all that the form decides."""
    form, fields = op.form, op.property_fields
    signature, entries = form.signature, form.entries
    if not signature.is_verified:
        if op.has_segments:
            _verify_segments(op)
        if missing := [key for key, field in fields.items() if field.is_required and key not in entries]:
            raise op.error(f"requires attribute '{min(missing)}'")
    for key, field in fields.items():
        attribute = entries.get(key)
        if attribute is not None and not field.constraint.accepts(attribute):
            raise op.error(f"attribute '{key}' failed to satisfy constraint: {field.constraint.description}")
    if not signature.is_verified:
        _verify_types(op, "operand", op.operand_fields, form.operand_types, signature.operand_spans)
        results = op.result_fields
        _verify_types(op, "result", results, form.result_types, spans(results, len(form.result_types), None))
        _verify_relations(op)
        signature.is_verified = True


def _verify_relations(op: Operation) -> None:
    names = op.all_types_match
    if names and len({type_ for name in names for type_ in _types_of(op, name)}) > 1:
        raise op.error(f"{FAILED} all of {{{', '.join(names)}}} have same type")
    for field in (*op.result_fields, *op.operand_fields):
        relation = field.relation
        if relation is None or not relation.message:
            continue
        have, source = field.types(op), _types_of(op, relation.source)[0]
        want = relation.derive(source)
        holds = all(it is want for it in have) if isinstance(want, Type) else have == want
        length = len(have) if relation.length is None else relation.length(source)
        if not holds or length != len(have):
            message = relation.message.replace("{field}", field.name)
            raise op.error(message.replace("{expected}", str(length)).replace("{found}", str(len(have))))


def _types_of(op: Operation, name: str) -> tuple[Type, ...]:
    field = op.fields[name]
    assert isinstance(field, ValueField)
    return field.types(op)


def _verify_segments(op: Operation) -> None:
    sizes = op.form.segment_sizes or (0,) * len(op.operand_fields)
    if len(sizes) != len(op.operand_fields):
        raise op.error(
            f"'{SEGMENT_SIZES}' attribute for specifying operand segments must have "
            f"{len(op.operand_fields)} elements, but got {len(sizes)}"
        )
    if min(sizes) < 0:
        raise op.error(f"'{SEGMENT_SIZES}' attribute cannot have negative elements")
    if sum(sizes) != len(op.operands):
        raise op.error(
            f"operand count ({len(op.operands)}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{SEGMENT_SIZES}'"
        )


def _verify_types(
    op: Operation, what: str, fields: tuple[ValueField, ...], types: tuple[Type, ...], places: dict[object, slice]
) -> None:
    for field in fields:
        start: int = places[field].start
        count: int = places[field].stop - start
        if count != 1 and (not field.is_variadic or (field.is_optional and count)):
            allowed = "0 or 1 element" if field.is_optional else "1 element"
            raise op.error(f"{what} group starting at #{start} requires {allowed}, but found {count}")
        for index in range(start, start + count):
            if not field.constraint.accepts(types[index]):
                variadic = "variadic of " if field.is_variadic and not field.is_optional else ""
                raise op.error(
                    f"{what} #{index} must be {variadic}{field.constraint.description}, but got '{types[index]}'"
                )


def verify_block_counts(op: Operation) -> None:
    fields = op.region_fields
    for index, region in enumerate(op.regions):
        field = fields[min(index, len(fields) - 1)]
        if field.blocks is not None and len(region.blocks) != field.blocks:
            constraint = f"region with {field.blocks} blocks"
        elif field.max_blocks is not None and len(region.blocks) > field.max_blocks:
            constraint = f"region with at most {field.max_blocks} blocks"
        else:
            continue
        raise op.error(f"region #{index} ('{field.key or field.name}') failed to verify constraint: {constraint}")
