"""The scalar functions of named ops. Each becomes the arith, math or complex op that suits its operands' types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensoropt.dialects.linalg.ops.structured import Index
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr
from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import INDEX, ComplexType, FloatType, IntegerType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value

# They take floats only.
UNARY = {
    "exp": "math.exp",
    "log": "math.log",
    "abs": "math.absf",
    "ceil": "math.ceil",
    "floor": "math.floor",
    "negf": "arith.negf",
    "reciprocal": "arith.divf",
    "round": "math.round",
    "sqrt": "math.sqrt",
    "rsqrt": "math.rsqrt",
    "square": "arith.mulf",
    "tanh": "math.tanh",
    "erf": "math.erf",
}
# The kinds that only the trunk's `linalg.elementwise` has. Reading turns such an op into a generic.
TRUNK_UNARY = {
    name: f"math.{name}"
    for name in ("sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan", "atanh", "log10", "log1p", "log2")
}
# The ops for floats, integers, booleans and complex numbers.
BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", None),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", None),
    "max_unsigned": (None, "arith.maxui", None, None),
    "min_unsigned": (None, "arith.minui", None, None),
    "powf": ("math.powf", None, None, None),
}
ARITIES = {**dict.fromkeys(UNARY, 1), **dict.fromkeys(BINARY, 2), "select": 3}

UNARY_FN = Enumeration("linalg.unary_fn", [*UNARY])
BINARY_FN = Enumeration("linalg.binary_fn", [*BINARY])
TERNARY_FN = Enumeration("linalg.ternary_fn", ["select"])
ELEMENTWISE_KIND = Enumeration("linalg.elementwise_kind", [*ARITIES, *TRUNK_UNARY])
TYPE_FN = Enumeration("linalg.type_fn", ["cast_signed", "cast_unsigned"])


class UnsupportedTypesError(Exception):
    """A scalar function has no op for its operands."""


class ScalarBuilder:
    """Appends ops to a block. Its casts read integers as signed, unless `is_unsigned`."""

    def __init__(self, block: Block, is_unsigned: bool) -> None:
        self._block = block
        self._sign = "u" if is_unsigned else "s"

    def apply(self, function: str, *operands: Value) -> Value:
        if function in UNARY or function in TRUNK_UNARY:
            return self._unary(function, *operands)
        if function in BINARY:
            return self._binary(function, *operands)
        return self._emit("arith.select", operands, operands[1].type)

    def constant(self, value: float, type_: Type) -> Value:
        attribute = FloatAttr.nearest(value, type_) if isinstance(type_, FloatType) else IntegerAttr(int(value), type_)
        return self._emit("arith.constant", [], type_, value=attribute)

    def index(self, dim: int) -> Value:
        return self._append(Index.of(dim))

    def cast(self, value: Value, to: Type) -> Value:
        """The value itself where no op converts it, which the verifier then reports."""
        source = value.type
        if isinstance(to, ComplexType) and source is not to:
            return self._cast_to_complex(value, to)
        match source, to:
            case FloatType(), IntegerType():
                name = f"fpto{self._sign}i"
            case IntegerType(), FloatType():
                name = f"{self._sign}itofp"
            case IntegerType(width=have), IntegerType(width=want) if have != want:
                name = f"ext{self._sign}i" if have < want else "trunci"
            case FloatType(width=have), FloatType(width=want) if have != want:
                name = "extf" if have < want else "truncf"
            case _, IntegerType() if source is INDEX:
                name = "index_cast"
            case _:
                return value
        return self._emit(f"arith.{name}", [value], to)

    def _cast_to_complex(self, value: Value, to: ComplexType) -> Value:
        source = value.type
        if not isinstance(to.element, FloatType):
            return value
        if isinstance(source, ComplexType) and isinstance(source.element, FloatType):
            parts = [self._emit(name, [value], source.element) for name in ("complex.re", "complex.im")]
            parts = [self.cast(part, to.element) for part in parts]
        elif isinstance(source, FloatType | IntegerType):
            parts = [self.cast(value, to.element), self.constant(0, to.element)]
        else:
            return value
        return self._emit("complex.create", parts, to)

    def _unary(self, function: str, value: Value) -> Value:
        if not isinstance(value.type, FloatType):
            raise UnsupportedTypesError("unsupported non numeric type")
        operands = [value, value] if function == "square" else [value]
        if function == "reciprocal":
            operands.insert(0, self.constant(1, value.type))
        return self._emit(UNARY.get(function) or TRUNK_UNARY[function], operands, value.type)

    def _binary(self, function: str, lhs: Value, rhs: Value) -> Value:
        for_floats, for_integers, for_booleans, for_complex = BINARY[function]
        match lhs.type, rhs.type:
            case FloatType(), FloatType():
                name, what = for_floats, "floats"
            case IntegerType(width=1), IntegerType(width=1):
                name, what = for_booleans, "bools"
            case IntegerType(), IntegerType():
                name, what = for_integers, "integers"
            case ComplexType(), ComplexType():
                name, what = for_complex, "complex numbers"
            case _:
                raise UnsupportedTypesError(
                    "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, "
                    f"got '{lhs.type}' and '{rhs.type}'"
                )
        if name is None:
            stem, _, sign = function.partition("_")
            fault = f"unsigned {stem} not on uint" if sign == "unsigned" else f"{stem} with {what}"
            raise UnsupportedTypesError(f"unsupported operation: {fault}")
        return self._emit(name, [lhs, rhs], lhs.type)

    def _emit(self, name: str, operands: Sequence[Value], type_: Type, **properties: Any) -> Value:
        return self._append(op_kind(name).build(operands, [type_], **properties))

    def _append(self, op: Operation) -> Value:
        self._block.insert(op)
        return op.results[0]
