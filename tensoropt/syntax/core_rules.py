"""Builds from the rules of `core.lark`."""

from __future__ import annotations

from functools import cache

from tensoropt.ir.builtin.attributes import UNIT, Attribute, DictionaryAttr
from tensoropt.ir.builtin.types import DYNAMIC, FunctionType, Type
from tensoropt.syntax.grammar import Grammar
from tensoropt.syntax.lexer import Token, integer_value
from tensoropt.syntax.properties import WHOLE_PROPERTIES, current_key, property_fault
from tensoropt.syntax.releases import PROPERTY_DICTIONARY
from tensoropt.syntax.rules import Rules
from tensoropt.syntax.state import Argument, MixedList, OperationState, ParseState
from tensoropt.syntax.tables import CORE_GRAMMAR_PATH, GrammarSource

CORE_RULES = Rules(
    _attr_dict=OperationState.add_attributes,
    _keyword_attr_dict=OperationState.add_attributes,
    argument=lambda _, name, type_, location: Argument(name, type_, location),
)
rule = CORE_RULES.rule


@cache
def core_grammar() -> Grammar:
    return Grammar(GrammarSource("core", [CORE_GRAMMAR_PATH], ["result_list", "block_label", "generic_op"]), CORE_RULES)


@rule
def integer(state: ParseState, minus: Token | None, literal: Token) -> int:
    value = -integer_value(literal) if minus else integer_value(literal)
    if not -(2**63) <= value < 2**63:
        raise state.error("integer value too large", literal)
    return value


@rule
def mixed_indices(state: ParseState, *entries: Token | int) -> MixedList:
    static = tuple([entry if isinstance(entry, int) else DYNAMIC for entry in entries])
    return MixedList([entry for entry in entries if not isinstance(entry, int)], static)


@rule
def property_entry(op: OperationState, key: Token, attribute: Attribute | None) -> None:
    if not op.is_property(key.text):
        raise op.error(f"has no property '{key.text}'", key)
    op.properties[key.text] = UNIT if attribute is None else attribute


@rule
def result_group(context: object, name: Token, count: Token | None) -> tuple[Token, int]:
    if count and not 0 < integer_value(count) < 2**64:
        raise count.error("expected named operation to have at least 1 result")
    return name, integer_value(count) if count else 1


@rule
def generic_op(
    op: OperationState,
    operands: list[Token],
    successors: list[Token] | None,
    properties: Attribute | None,
    regions: object,
    signature: Type,
) -> None:
    if not isinstance(signature, FunctionType):
        raise op.name.error("expected function type")
    if len(operands) != len(signature.inputs):
        plural = "s" * (len(operands) != 1)
        raise op.name.error(f"expected {len(operands)} operand type{plural} but had {len(signature.inputs)}")
    op.segment_sizes = None  # The text has to give them.
    op.add_operands(operands, signature.inputs)
    op.result_types = signature.results
    if successors and op.kind.is_registered and not op.kind.is_terminator:
        raise successors[0].error("successors in non-terminator")
    op.successors = successors or []
    if properties is None:
        return
    op.note_feature(PROPERTY_DICTIONARY)
    items = properties.items if isinstance(properties, DictionaryAttr) else ()
    entries = {current_key(op.kind, key): attribute for key, attribute in items}
    if not op.kind.is_registered:
        op.properties.update(entries or {WHOLE_PROPERTIES: properties})
        return
    for key in [*entries]:
        if not op.is_property(key):
            from tensoropt.syntax.releases.history import keeps_undeclared

            if keeps_undeclared(op.kind.name, key, op.used_features.declared, op.name.start):
                op.attributes[key] = entries.pop(key)
    has_only_kept = bool(items) and not entries
    if not has_only_kept and (fault := property_fault(op.kind, properties)):
        raise op.name.error(f"invalid properties {properties} for op {op.kind.name}: {fault}")
    op.properties.update({key: attribute for key, attribute in entries.items() if op.is_property(key)})
