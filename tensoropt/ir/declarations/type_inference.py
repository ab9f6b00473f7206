"""Works out the types of an op's operands and results from those that are known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.fields import Field, ValueField
from tensoropt.ir.declarations.type_relations import TypeRelation, same_as


class Inference(NamedTuple):
    field: ValueField
    relation: TypeRelation | None  # None where the field's constraint allows one type only.


@cache
def inference_steps(kind: Any, known: frozenset[str]) -> tuple[Inference, ...]:
    """For a kind of op, how each further field gets its type, given the names of those whose types are known."""
    fields: Mapping[str, Field] = kind.fields
    values = [field for field in fields.values() if isinstance(field, ValueField)]
    alike = [field.name for field in values] if kind.has_one_type else kind.all_types_match
    found = {*known, *(name for name, field in fields.items() if not isinstance(field, ValueField))}
    steps: list[Inference] = []
    while step := next((it for field in values if field.name not in found for it in _ways(field, alike, found)), None):
        steps.append(step)
        found.add(step.field.name)
    return tuple(steps)


def infer_results(
    kind: Any, types: tuple[Type, ...], sizes: list[int], properties: dict[str, Attribute]
) -> tuple[Type, ...]:
    """None at all if one cannot be inferred. The verifier reports that, unless the op may have no results."""
    known: dict[str, Any] = {it.name: properties.get(key) for key, it in kind.property_fields.items()}
    start = 0
    for field, size in zip(kind.operand_fields, sizes):  # noqa: B905 - trailing groups may be left out
        if size:
            known[field.name] = types[start]
        start += size
    for target, relation in inference_steps(kind, frozenset(known)):
        source = known[relation.source] if relation else None
        known[target.name] = relation.derive(source) if relation and source else target.constraint.only
    results: list[Type] = []
    for result in kind.result_fields:
        found = known.get(result.name)
        if found is None or isinstance(found, tuple) != result.is_variadic:
            return ()
        results += found if isinstance(found, tuple) else [found]
    return tuple(results)


def _ways(field: ValueField, alike: Iterable[str], found: set[str]) -> list[Inference]:
    if field.constraint.only and not (field.is_variadic and field.relation):  # The relation also tells how many.
        return [Inference(field, None)]
    relations = [field.relation] if field.relation else []
    relations += [same_as(name) for name in alike] if field.name in alike else []
    return [Inference(field, relation) for relation in relations if relation.source in found]
