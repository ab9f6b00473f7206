"""The declarations in an op's class body. Each names a part of the op and says what it may hold."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.constraints import (
    ANY_INDEX,
    ANY_TYPE,
    DENSE_I64_ARRAY,
    UNIT_ATTR,
    AttrConstraint,
    TypeConstraint,
)
from tensoropt.ir.declarations.type_relations import TypeRelation
from tensoropt.ir.indices import Index, mixed
from tensoropt.ir.native import mypyc_attr

if TYPE_CHECKING:
    from tensoropt.ir.blocks import Block, Region
    from tensoropt.ir.operation import Operation
    from tensoropt.ir.values import Value

_T = TypeVar("_T")


@mypyc_attr(allow_interpreted_subclasses=True)
class Field:
    """A declared part of an op. As a descriptor, it gives that part."""

    name: str

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class ValueField(Field):
    is_variadic = False  # Whether it holds other than exactly one value.
    is_optional = False

    def __init__(self, *rules: TypeConstraint | TypeRelation) -> None:
        """At most one of each."""
        self.constraint = next((it for it in rules if isinstance(it, TypeConstraint)), ANY_TYPE)
        self.relation = next((it for it in rules if isinstance(it, TypeRelation)), None)

    def span(self, op: Operation) -> slice:
        """Which of the op's operands, or results, it holds."""
        raise NotImplementedError

    def types(self, op: Operation) -> tuple[Type, ...]:
        raise NotImplementedError


class OperandField(ValueField):
    """A group of an op's operands. `key` is MLIR's name, where that is another. Plugins may use it too."""

    def __init__(self, *rules: TypeConstraint | TypeRelation, key: str = "") -> None:
        super().__init__(*rules)
        self.key = key

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        if self.key:
            setattr(owner, self.key, property(attrgetter(name)))

    def types(self, op: Operation) -> tuple[Type, ...]:
        return op.form.operand_types[self.span(op)]

    def span(self, op: Operation) -> slice:
        return op.form.signature.operand_spans[self]


class Operand(OperandField):
    def __get__(self, op: Operation, owner: type | None = None) -> Value:
        index: int = self.span(op).start
        return op.operands[index]


class Operands(OperandField):
    is_variadic = True

    def __get__(self, op: Operation, owner: type | None = None) -> tuple[Value, ...]:
        return op.operands[self.span(op)]


class OptionalOperand(OperandField):
    is_variadic = True
    is_optional = True

    def __get__(self, op: Operation, owner: type | None = None) -> Value | None:
        values = op.operands[self.span(op)]
        return values[0] if values else None


class ResultField(ValueField):
    def types(self, op: Operation) -> tuple[Type, ...]:
        return op.form.result_types[self.span(op)]

    def span(self, op: Operation) -> slice:
        index = op.result_fields.index(self)
        return slice(index, None if self.is_variadic else index + 1)


class Result(ResultField):
    def __get__(self, op: Operation, owner: type | None = None) -> Value:
        results = op.results
        return results[0] if len(results) == 1 else results[op.result_fields.index(self)]


class OptionalResult(ResultField):
    """The last result, if the op has it."""

    is_variadic = True
    is_optional = True

    def __get__(self, op: Operation, owner: type | None = None) -> Value | None:
        results = op.results[op.result_fields.index(self) :]
        return results[0] if results else None


class Results(ResultField):
    """All remaining results."""

    is_variadic = True

    def __get__(self, op: Operation, owner: type | None = None) -> tuple[Value, ...]:
        return op.results[op.result_fields.index(self) :]


@mypyc_attr(allow_interpreted_subclasses=True)
class PropertyField(Field):
    """An inherent attribute of an op. `key` is MLIR's name for the property, where that is not the Python one."""

    is_required = False
    default: Attribute | None = None
    implied: Attribute | None = None  # What the custom form need not say.
    constraint: AttrConstraint[Any]
    key: str

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.key = self.key or name
        self._part = self.constraint.part

    def encode(self, value: object) -> Attribute | None:
        return value if value is None or isinstance(value, Attribute) else self.constraint.encode(value)

    def _decoded(self, op: Operation) -> Any:
        form = op.form
        attribute = form.entries.get(self.key)
        if attribute is None:
            return None
        if self._part:
            return getattr(attribute, self._part)
        value = form.cache.get(self)
        if value is None:
            value = form.cache[self] = self.constraint.decode(attribute)
        return value


@mypyc_attr(allow_interpreted_subclasses=True)
class Property(PropertyField, Generic[_T]):
    """A property that is always there. With a default, it is filled in when missing, and so shows in generic form."""

    def __init__(self, constraint: AttrConstraint[_T], *, default: _T | None = None, key: str = "") -> None:
        self.constraint = constraint
        self.key = key
        self.default = self.implied = self.encode(default)
        self.is_required = default is None

    def __get__(self, op: Operation, owner: type | None = None) -> _T:
        value: _T = self._decoded(op)
        return value


class OptionalProperty(PropertyField, Generic[_T]):
    """A property that may be absent.

    `implied` is a value that means the same as none, and that the custom form therefore leaves out.
    """

    def __init__(self, constraint: AttrConstraint[_T], *, implied: _T | None = None, key: str = "") -> None:
        self.constraint = constraint
        self.key = key
        self.implied = self.encode(implied)

    def __get__(self, op: Operation, owner: type | None = None) -> _T | None:
        value: _T | None = self._decoded(op)
        return value


class Flag(PropertyField):
    """A unit attribute: there or not."""

    def __init__(self, *, key: str = "") -> None:
        self.constraint = UNIT_ATTR
        self.key = key

    def encode(self, value: object) -> Attribute | None:
        return super().encode(value or None)

    def __get__(self, op: Operation, owner: type | None = None) -> bool:
        return self.key in op.form.entries


class IndexList(Field):
    """A list such as `[%a, 4]`. MLIR keeps it in two parts: the values, and all entries with DYNAMIC for each value."""

    def __init__(self, dynamic: Operands, static: Property[tuple[int, ...]]) -> None:
        self.dynamic = dynamic
        self.static = static

    def __get__(self, op: Operation, owner: type | None = None) -> list[Index]:
        return mixed(self.static.__get__(op), self.dynamic.__get__(op))


def index_list(static_key: str = "") -> tuple[IndexList, Operands, Property[tuple[int, ...]]]:
    """Declares the list and its two parts. `build`, `update` and assembly formats take the list as one field."""
    dynamic, static = Operands(ANY_INDEX), Property(DENSE_I64_ARRAY, key=static_key)
    return IndexList(dynamic, static), dynamic, static


class RegionField(Field):
    """A region of an op. `blocks` and `max_blocks` bound its number of blocks. `key` is MLIR's name, for messages."""

    is_variadic = False

    def __init__(self, *, blocks: int | None = None, max_blocks: int | None = None, key: str = "") -> None:
        self.blocks = blocks
        self.max_blocks = max_blocks
        self.key = key


class OneRegion(RegionField):
    def __get__(self, op: Operation, owner: type | None = None) -> Region:
        return op.regions[op.region_fields.index(self)]


class Regions(RegionField):
    """All remaining regions."""

    is_variadic = True

    def __get__(self, op: Operation, owner: type | None = None) -> tuple[Region, ...]:
        return op.regions[op.region_fields.index(self) :]


class SuccessorField(Field):
    is_variadic = False


class Successor(SuccessorField):
    def __get__(self, op: Operation, owner: type | None = None) -> Block:
        return op.successors[op.successor_fields.index(self)]


class Successors(SuccessorField):
    """All remaining successors."""

    is_variadic = True

    def __get__(self, op: Operation, owner: type | None = None) -> tuple[Block, ...]:
        return op.successors[op.successor_fields.index(self) :]
