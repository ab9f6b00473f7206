"""Assembly formats. From the one string that an op, a type or an attribute declares follow its Lark rule, its reader
and its printer. The notation, and the rules for spaces, are those of MLIR's `assemblyFormat`:

    `to`, `[`                             a keyword or a punctuation mark; ` ` forces a space, and `` forbids one
    $name                                 an operand field, a property, an index list, a region or a successor
    type($name)                           the types of an operand or result field
    functional-type(operands, results)    all types, as in `(f32, f32) -> f32`
    attr-dict, attr-dict-with-keyword     the attributes, with the properties that the format does not mention
    prop-dict                             those properties apart, as `<a = 1, b>`
    (`low` $name^)?                       written only if the op has the element that `^` marks
    oilist(`low` $a | `high` $b)          optional clauses, which may be written in any order
    custom<rule>($a, type($b))            a rule of the dialect's grammar; see `DialectSyntax.directive`

A type that the format does not give must follow from the field's constraint or from a type relation.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.fields import OperandField, PropertyField, ValueField
from tensoropt.ir.declarations.type_inference import inference_steps
from tensoropt.ir.declarations.type_relations import TypeRelation, unchanged
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import OP_KINDS
from tensoropt.ir.traits import SingleBlock
from tensoropt.syntax.format_elements import Bindings, IndexListVariable, Keyword, OperandVariable
from tensoropt.syntax.format_parser import FormatParser
from tensoropt.syntax.state import OperationState, ParseState, ensure_terminator

FORMAT_FUNCTION = "assembly_format"  # The one rule function of all formats.


def format_key(kind: Any) -> tuple[object, ...]:
    """All that a format's rule depends on. Classes with equal keys share the rule."""
    return kind.assembly_format, *[
        (name, type(field).__name__, field.constraint.notation if isinstance(field, PropertyField) else "")
        for name, field in kind.fields.items()
        if f"${name}" in kind.assembly_format
    ]


class AssemblyFormat:
    def __init__(self, kind: Any, directives: Mapping[str, Callable[[Any, Any], str]]) -> None:
        self._kind = kind
        self._parser = FormatParser(kind, directives)
        self._group = self._parser.parse()
        self._steps = inference_steps(kind, frozenset(self._parser.typed)) if issubclass(kind, Operation) else ()
        self._index_keys = self._leading_index_keys()

    def _leading_index_keys(self) -> list[str]:
        """Of the index lists, if only keywords and operands stand before them, and no type follows from a property."""
        kind, keys = self._kind, []
        sources = [kind.fields[step.relation.source] for step in self._steps if step.relation]
        if "custom<" in kind.assembly_format or any([isinstance(it, PropertyField) for it in sources]):
            return []
        for element in self._group.elements:
            if isinstance(element, IndexListVariable):
                keys.append(element.field.static.key)
            elif not isinstance(element, (Keyword, OperandVariable)):
                break
        return keys if keys and len(keys) == len(kind.index_lists) else []

    def rules(self, name: str) -> list[str]:
        """In Lark's notation. Raises ValueError if an op could not be read from such text."""
        parser = self._parser
        typed = parser.typed | {step.field.name for step in self._steps}
        for field in self._kind.fields.values():
            if isinstance(field, OperandField) and field.name not in parser.written:
                raise parser.fault(f"leaves out '${field.name}'")
            if isinstance(field, ValueField) and field.name not in typed:
                raise parser.fault(f"does not give the type of '${field.name}', and nothing implies it")
        return self._group.rules(name, FORMAT_FUNCTION)

    def print(self, op: Any, p: Any) -> str:
        return self._group.print(op, p)

    def read(self, state: ParseState, children: Sequence[Any]) -> None:
        bindings = Bindings()
        self._group.read(state, bindings, children)
        if isinstance(state, OperationState):
            self._complete(state, bindings)
            state.index_keys = self._index_keys

    def _complete(self, state: OperationState, bindings: Bindings) -> None:
        kind, values, types = state.kind, bindings.values, bindings.types
        for field, relation in self._steps:
            types[field.name] = (
                field.constraint.only if relation is None else _derived(state, bindings, field, relation)
            )
        for operand in kind.operand_fields:
            state.add_operands(values.get(operand.name), types.get(operand.name))
        if not self._parser.has_functional_type:
            results: list[Type] = []
            for result in kind.result_fields:
                found = types.get(result.name, ())
                results += [found] if isinstance(found, Type) else found
            state.result_types = results
        if issubclass(kind, SingleBlock):
            state.finish = _complete_regions


def _derived(state: OperationState, bindings: Bindings, field: ValueField, relation: TypeRelation) -> object:
    source = state.kind.fields[relation.source]
    if isinstance(source, PropertyField):
        return relation.derive(state.properties[source.key])
    assert isinstance(source, ValueField)
    type_ = bindings.types.get(source.name, ())
    if relation.derive is unchanged or not isinstance(type_, Type):
        return relation.derive(type_)
    if not source.constraint.accepts(type_):
        raise state.error(f"'{source.name}' must be {source.constraint.description}, but got '{type_}'")
    # As in MLIR, values that can have only one type, such as indices, are counted by the verifier.
    if relation.length is not None and field.constraint.only is None:
        state.check_type_count(len(bindings.values[field.name]), relation.length(type_))
    return relation.derive(type_)


def _complete_regions(op: Operation) -> None:
    """The text may leave out the one block, and its terminator."""
    assert isinstance(op, SingleBlock)
    for region in op.regions:
        if op.implicit_terminator:
            ensure_terminator(region, OP_KINDS[op.implicit_terminator].build)
        elif not region.blocks:
            region.append(Block())
