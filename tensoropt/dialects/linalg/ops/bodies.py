"""The bodies that the syntax of an op leaves out. Each distinct one is worked out once, and then stamped out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar, Self

from tensoropt.dialects.linalg.ops.scalars import ScalarBuilder, UnsupportedTypesError
from tensoropt.dialects.linalg.ops.structured import Structured, Yield, tensor_types
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION, Location
from tensoropt.ir.builtin.types import F64, I1, I32, I64, Type
from tensoropt.ir.forms import Form, per_form
from tensoropt.ir.operation import OperandGroup, Operation
from tensoropt.ir.values import Value

# Given a builder and the body's arguments, it gives the value to yield.
Formula = Callable[..., Value]
# Each op's form and operands. The arguments are numbered first, then each op's one result.
BodyTemplate = tuple[tuple[Form, tuple[int, ...]], ...]


def first_input(b: ScalarBuilder, value: Value, out: Value) -> Value:
    return value


def cast_input(b: ScalarBuilder, value: Value, out: Value) -> Value:
    return b.cast(value, out.type)


def multiply_add(b: ScalarBuilder, lhs: Value, rhs: Value, out: Value) -> Value:
    return b.apply("add", out, b.apply("mul", b.cast(lhs, out.type), b.cast(rhs, out.type)))


def quantized_multiply_add(
    b: ScalarBuilder, lhs: Value, rhs: Value, lhs_zero: Value, rhs_zero: Value, out: Value
) -> Value:
    pairs = (lhs, lhs_zero), (rhs, rhs_zero)
    factors = [b.apply("sub", b.cast(value, out.type), b.cast(zero, out.type)) for value, zero in pairs]
    return b.apply("add", out, b.apply("mul", *factors))


@cache
def elementwise(function: str) -> Formula:
    return lambda b, *arguments: b.apply(function, *arguments[:-1])


@cache
def pool(function: str) -> Formula:
    return lambda b, value, window, out: b.apply(function, out, b.cast(value, out.type))


def uniform_random(b: ScalarBuilder, low: Value, high: Value, seed: Value, out: Value) -> Value:
    """A step of a linear congruential generator for each index, scaled from the range of i32 to [low, high]."""

    def step(state: Value) -> Value:
        scaled = b.apply("mul", state, b.cast(b.constant(1103515245, I64), I32))
        return b.apply("add", scaled, b.cast(b.constant(12345, I64), I32))

    half_range = b.cast(b.constant(2**31 - 1, I64), F64)
    column, row = b.cast(b.index(1), I32), b.cast(b.index(0), I32)
    state = step(b.apply("add", column, step(b.apply("add", row, seed))))
    sample = b.apply("add", half_range, b.cast(state, F64))
    scale = b.apply("mul", b.apply("sub", high, low), b.constant(2.3283064e-10, F64))
    return b.cast(b.apply("add", b.apply("mul", sample, scale), low), out.type)


class _StampedBlock(Block):
    """A body made from a template. Rewrites may have changed its ops since, but not its meaning."""

    __slots__ = ()


def stamp(
    op: Operation, argument_types: Sequence[Type], template: BodyTemplate, location: Location | None = None
) -> None:
    """Gives the op its region. Without a location, the new ops take the op's place in the source."""
    block = _StampedBlock(argument_types)
    values: list[Value] = [*block.arguments]
    for form, operands in template:
        nested = form.kind(form, tuple([values[index] for index in operands]))
        nested.offset, nested.location = op.offset, location
        block.insert(nested)
        values += nested.results
    region = Region(block)
    region.parent = op
    op.regions = (region,)


@cache
def _template(formula: Formula, argument_types: tuple[Type, ...], is_unsigned: bool) -> BodyTemplate:
    block = Block(argument_types)
    block.insert(Yield.of(formula(ScalarBuilder(block, is_unsigned), *block.arguments)))
    values = [*block.arguments, *(result for op in block for result in op.results)]
    return tuple([(op.form, tuple(map(values.index, op.operands))) for op in block])


class Named(Structured):
    """A structured op whose name, types and properties imply its body."""

    has_implied_body = True
    body_location: ClassVar[Location | None] = UNKNOWN_LOCATION

    @property
    def formula(self) -> Formula:
        raise NotImplementedError

    @property
    def input_count(self) -> int:
        """How many inputs the formula takes."""
        raise NotImplementedError

    @property
    def casts_unsigned(self) -> bool:
        return False

    @property
    def ors_booleans(self) -> bool:
        """The op need not be valid."""
        body = [nested for region in self.regions for nested in region.ops()]
        return any(nested.name == "arith.ori" and nested.result_types == (I1,) for nested in body)

    @classmethod
    def with_body(cls, inputs: OperandGroup, output: Value, **properties: object) -> Self:
        op = cls.build([inputs, output], tensor_types([output.type]), **properties)  # type: ignore[arg-type]
        op.add_body()
        op.add_implied_attributes()
        return op

    @per_form
    def template(self) -> BodyTemplate:
        """Raises UnsupportedTypesError if there is none for these operands."""
        if len(self.operands) != self.input_count + 1:
            raise UnsupportedTypesError(
                "[parseNamedStructuredOpRegion] ods-gen generated region "
                f"expects {self.input_count + 1} args, got {len(self.operands)}"
            )
        return _template(self.formula, self.scalar_types, self.casts_unsigned)

    def add_body(self) -> None:
        stamp(self, self.scalar_types, self.template, self.body_location)

    def needs_generic_form(self) -> bool:
        """Whether its body is not the implied one, as the generic form allows. The custom form would lose it."""
        body = self.body
        if type(body) is _StampedBlock:
            return False
        has_extra_ops = any(op.next and not any(result.users for result in op.results) for op in body)
        try:
            return has_extra_ops or not self._computes(body.terminator, len(self.template) - 1)
        except UnsupportedTypesError:
            return True

    def _computes(self, op: Operation | None, step: int) -> bool:
        """Whether the op and its producers are those of a step of the template. A constant may have been hoisted."""
        form, sources = self.template[step]
        if op is None or op.name != form.kind.name or len(op.operands) != len(sources):
            return False
        if (op.form.properties, op.result_types) != (form.properties, form.result_types):
            return False
        arguments = self.body.arguments
        return all(
            value is arguments[source] if source < len(arguments) else self._computes(value.op, source - len(arguments))
            for value, source in zip(op.operands, sources, strict=True)
        )
