"""Reads and prints the linalg dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tensoropt.dialects.linalg.ops import (
    Broadcast,
    Contract,
    Elementwise,
    Generic,
    Map,
    MatmulLike,
    Named,
    Pointwise,
    Reduce,
    Structured,
    Tabulated,
    Transpose,
    Yield,
)
from tensoropt.dialects.linalg.ops.bodies import BodyTemplate, stamp
from tensoropt.dialects.linalg.ops.named import MEMOIZED_MAPS
from tensoropt.dialects.linalg.ops.scalars import ARITIES, UnsupportedTypesError
from tensoropt.dialects.linalg.ops.structured import (
    INDEXING_MAPS,
    ITERATOR_TYPE,
    REDUCTION,
    scalar_type,
    shapes_of,
    tensor_types,
)
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import (
    EMPTY_DICTIONARY,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    StringAttr,
    print_dictionary,
)
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.reading.op_names import find_generic_op
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.state import OperationState, add_region

SYNTAX = DialectSyntax("linalg")

# The old spellings that this grammar reads too. The others are in `releases`.
WINDOW_ITERATOR = Feature('the iterator type `"window"`', last=15)
MAPS_AFTER_RESULTS = Feature("`linalg.matmul` with `indexing_maps` after its results", 20, 20)


# The parts that several ops share.


class OperandGroup(NamedTuple):
    names: Sequence[Token] = ()
    types: Sequence[Type] = ()


SYNTAX.update(
    operand_group=lambda _, names, types: OperandGroup(names, types),
    inputs=lambda _, group: group,
    outputs=lambda _, group: group,
    _dimensions=lambda op, dimensions: op.set(dimensions=dimensions),
    _body_arguments=lambda op, *arguments: op.declare_arguments(arguments),
)


@SYNTAX.rule
def operand_attributes(op: OperationState, *dictionaries: Attribute | None) -> None:
    for dictionary in filter(None, dictionaries):
        op.add_attributes(_as_dictionary(op, dictionary))


def _as_dictionary(op: OperationState, attribute: Attribute) -> DictionaryAttr:
    if not isinstance(attribute, DictionaryAttr):
        raise op.error("invalid kind of attribute specified")
    return attribute


@SYNTAX.rule
def _inputs_and_outputs(
    op: OperationState, attributes: None, inputs: OperandGroup | None, outputs: OperandGroup | None
) -> None:
    for group in (inputs, outputs):
        op.add_operands(*(group or OperandGroup()))
    op.result_types = tensor_types(outputs.types if outputs else ())


def print_operands(op: Structured, p: Printer) -> str:
    groups = ("ins", op.inputs), ("outs", op.outputs)
    return "".join([f" {keyword}({p.typed_values(values)})" for keyword, values in groups if values])


def print_dims(keyword: str, dims: Iterable[int]) -> str:
    return f" {keyword} = [{', '.join(map(str, dims))}] "


# linalg.generic


@SYNTAX.reads(Generic)
def generic(
    op: OperationState,
    traits: Attribute,
    further_traits: None,
    inputs: OperandGroup | None,
    outputs: OperandGroup | None,
    attributes: DictionaryAttr | None,
    body: Region,
    results: list[Type] | None,
) -> None:
    op.add_attributes(_as_dictionary(op, traits))
    iterators = op.properties.get("iterator_types")
    if not isinstance(iterators, ArrayAttr):
        raise op.error('expected "iterator_types" array attribute')
    op.set(iterator_types=[_iterator_type(op, iterator) for iterator in iterators.elements])
    _inputs_and_outputs(op, None, inputs, outputs)
    op.add_attributes(attributes)
    op.result_types = results or ()


def _iterator_type(op: OperationState, attribute: Attribute) -> str:
    if isinstance(attribute, EnumAttr) and attribute.enumeration is ITERATOR_TYPE:
        return attribute.text
    word = attribute.value if isinstance(attribute, StringAttr) else str(attribute)
    if word == "window":
        op.note_feature(WINDOW_ITERATOR)
        return REDUCTION
    if word not in ITERATOR_TYPE.cases:
        raise op.error(f"unexpected iterator_type ({word})")
    return word


@SYNTAX.prints(Generic, per_form=True)
def print_generic(op: Generic, p: Printer) -> str:
    traits = {**op.properties, "iterator_types": ArrayAttr(map(StringAttr, op.iterator_types))}
    del traits[SEGMENT_SIZES]
    head = f" {print_dictionary(traits.items(), p)}{print_operands(op, p)}"
    attributes = p.attr_dict(op)
    return f"{head}{attributes and ' attrs = '}{attributes} {p.region(op.region)}{p.optional_results(op.result_types)}"


# Ops whose body is implied.


def add_implied_body(op: Operation) -> None:
    assert isinstance(op, Named)
    try:
        op.add_body()
    except UnsupportedTypesError as error:
        raise MlirError(f"custom op '{op.name}' {error}", op) from None


@SYNTAX.rule
def _named(op: OperationState, results: list[Type] | None) -> None:
    op.result_types = results or ()
    op.finish = add_implied_body


@SYNTAX.reads(Pointwise, Tabulated)
def named(op: OperationState) -> None:
    """The rules of its parts have already filled in the op."""


@SYNTAX.prints(Pointwise, Tabulated, per_form=True)
def print_named(op: Named, p: Printer) -> str:
    shown = {key: op.properties[key] for key in ("cast", "dilations", "fun", "strides") if key in op.properties}
    shown.update(item for item in op.attributes.items if item[0] != MEMOIZED_MAPS)
    attributes = f" {print_dictionary(sorted(shown.items()), p)}" if shown else ""
    return attributes + print_operands(op, p) + p.optional_results(op.result_types)


@SYNTAX.rule
def indexing_maps(op: OperationState, maps: Attribute) -> None:
    if not INDEXING_MAPS.accepts(maps):
        raise op.error("element of indexing_maps array is not an affine_map")
    op.set(indexing_maps=maps)


@SYNTAX.rule
def late_indexing_maps(op: OperationState, maps: None) -> None:
    """LLVM 20 prints them there, although it reads them only before the operands."""
    op.note_feature(MAPS_AFTER_RESULTS)


@SYNTAX.reads(MatmulLike)
def matmul(op: OperationState, maps: None, late_maps: None) -> None:
    """The rules of its parts have already filled in the op."""


@SYNTAX.reads(Contract)
def contract(op: OperationState, maps: None) -> None:
    """The rules of its parts have already filled in the op."""


@SYNTAX.prints(Contract, MatmulLike, per_form=True)
def print_with_maps(op: Named, p: Printer, default: Sequence[AffineMap] | None = None) -> str:
    is_default = op.indexing_maps == (op.default_maps if isinstance(op, MatmulLike) else default)
    maps = op.properties.get("indexing_maps")  # An op that is printed for an old release has none.
    return ("" if is_default or maps is None else f" indexing_maps = {p.attribute(maps)}") + print_named(op, p)


def identity_maps(kind: str, operand_types: Sequence[Type]) -> tuple[AffineMap, ...]:
    return (AffineMap.identity(len(shapes_of(operand_types)[-1])),) * (ARITIES.get(kind, 1) + 1)


@SYNTAX.reads(Elementwise)
def elementwise(op: OperationState, kind: Attribute, maps: None) -> None:
    if not Elementwise.property_field("kind").constraint.accepts(kind):
        raise op.error("expected ElementwiseKind attribute")
    assert isinstance(kind, EnumAttr)
    op.set(kind=kind)
    op.properties.setdefault("indexing_maps", INDEXING_MAPS.encode(identity_maps(kind.text, op.operand_types)))


@SYNTAX.prints(Elementwise, per_form=True)
def print_elementwise(op: Elementwise, p: Printer) -> str:
    kind = p.attribute(op.properties["kind"])
    return f" kind={kind}{print_with_maps(op, p, identity_maps(op.kind, op.operand_types))}"


def _add_copying_body(op: Operation) -> None:
    if len(op.operands) == 2:
        add_implied_body(op)
    else:  # The verifier reports the count.
        add_region(op, Region())


@SYNTAX.reads(Transpose)
def transpose(op: OperationState, permutation: list[int]) -> None:
    op.set(permutation=permutation)
    op.finish = _add_copying_body


@SYNTAX.prints(Transpose, per_form=True)
def print_transpose(op: Transpose, p: Printer) -> str:
    return print_operands(op, p) + print_dims("permutation", op.permutation) + p.attr_dict(op)


@SYNTAX.reads(Broadcast)
def broadcast(op: OperationState, dimensions: list[int]) -> None:
    op.set(dimensions=dimensions)
    op.finish = _add_copying_body


@SYNTAX.prints(Broadcast, per_form=True)
def print_broadcast(op: Broadcast, p: Printer) -> str:
    return print_operands(op, p) + print_dims("dimensions", op.dimensions) + p.attr_dict(op)


# linalg.map and linalg.reduce. Their short form names the one op in the body: the payload.


class _Payload(NamedTuple):
    kind: type[Operation]
    attributes: DictionaryAttr


def _payload_operands(kind: type[Operation], count: int) -> tuple[int, ...]:
    """Which of the body's arguments it takes: a map's inputs, or a reduce's init and then its inputs."""
    return (count - 1, *range(count - 1)) if issubclass(kind, Reduce) else tuple(range(count - 1))


@SYNTAX.rule
def payload(op: OperationState, name: Token, attributes: DictionaryAttr | None) -> _Payload:
    return _Payload(find_generic_op(name, op.used_features, op.allow_unregistered), attributes or EMPTY_DICTIONARY)


def _short_form(op: OperationState, payload: _Payload) -> None:
    types = tuple(map(scalar_type, op.operand_types))
    operands = _payload_operands(op.kind, len(types))
    kind, entries = payload.kind, payload.attributes.entries
    declared = {key: it for key, it in entries.items() if key in kind.property_fields or key == SEGMENT_SIZES}
    attributes = DictionaryAttr({key: it for key, it in entries.items() if key not in declared})
    operand_types = tuple([types[index] for index in operands])
    template: BodyTemplate = (
        (Form.of(kind, kind.encode_properties({}, declared), attributes, operand_types, types[-1:]), operands),
        (Form.of(Yield, EMPTY_DICTIONARY, EMPTY_DICTIONARY, types[-1:], ()), (len(types),)),
    )
    op.finish = partial(stamp, argument_types=types, template=template)


SYNTAX.update(short_map=_short_form, short_reduce=_short_form)


@SYNTAX.reads(Map)
def map_op(op: OperationState, form: object) -> None:
    """The rules of its parts have already filled in the op."""


@SYNTAX.reads(Reduce)
def reduce_op(op: OperationState, form: object) -> None:
    """The rules of its parts have already filled in the op."""


def find_payload(op: Map | Reduce) -> Operation | None:
    """None unless the short form says all that the body does."""
    body = op.body
    first, terminator = body.first, body.terminator
    if first is None or first.next is not terminator or first.regions or terminator.attributes.items:
        return None
    if not first.operands or len(first.results) != 1 or terminator.operands != first.results:
        return None
    operands = tuple([body.arguments[index] for index in _payload_operands(type(op), len(body.arguments))])
    return first if first.operands == operands and (first.is_registered or not first.properties) else None


@SYNTAX.prints(Map, Reduce)
def print_map_or_reduce(op: Map | Reduce, p: Printer) -> str:
    payload = find_payload(op)
    text = ""
    if payload is not None:
        fastmath = payload.properties.get("fastmath")
        is_strict = isinstance(fastmath, EnumAttr) and fastmath.text == "none"
        shown = [key for key in payload.properties if not (is_strict and key == "fastmath")]
        text = f" {{ {payload.name}{p.attr_dict(payload, *shown)} }}"
    text += print_operands(op, p)
    text += (print_dims("dimensions", op.dimensions) if isinstance(op, Reduce) else "") + p.attr_dict(op)
    return text if payload is not None else text + print_long_body(op, p)


def print_long_body(op: Map | Reduce, p: Printer) -> str:
    arguments = ", ".join(map(p.argument, op.body.arguments))
    # The body starts a line of its own, one level further in.
    body = p.region(op.regions[0], entry_arguments=False).replace("\n", "\n  ")
    line_break = body[body.rindex("\n") : -1]
    return f"{line_break}({arguments}) {body}"
