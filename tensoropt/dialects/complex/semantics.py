"""What the complex dialect's ops do. Sums and products round each step; the other functions are NumPy's, in f64."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from tensoropt.dialects.arith.semantics.floats import calculate, rounding
from tensoropt.dialects.complex import ops
from tensoropt.execute.interpreter import complexes, floats, integers, literals
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Array, Data, worst
from tensoropt.execute.interpreter.elementwise import Elements, Kernel, elementwise
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import FloatType
from tensoropt.ir.operation import Operation

_Kernel = TypeVar("_Kernel", bound=Kernel)

_FUNCTIONS: dict[type, Callable[..., Data]] = {
    ops.Abs: np.abs,
    ops.Angle: np.angle,
    ops.Atan2: lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
    ops.Cos: np.cos,
    ops.Div: np.divide,
    ops.Exp: np.exp,
    ops.Expm1: np.expm1,
    ops.Log: np.log,
    ops.Log1p: np.log1p,
    ops.Pow: np.power,
    ops.PowI: np.power,
    ops.Rsqrt: lambda z: 1 / np.sqrt(z),
    ops.Sign: lambda z: np.where(z == 0, z, z / np.abs(z)),
    ops.Sin: np.sin,
    ops.Sqrt: np.sqrt,
    ops.Tan: np.tan,
    ops.Tanh: np.tanh,
}


def on_parts(*kinds: type[Operation], cost: int = 4, rounds: bool = True) -> Callable[[_Kernel], _Kernel]:
    """As `on_numbers`, with a last dim on each operand and on the result: for two parts, or for one real number."""

    def register(kernel: _Kernel) -> _Kernel:
        rounded = rounding(kernel, rounds=rounds)

        @elementwise(*kinds, cost=cost)
        def run(op: Operation, elements: Elements, *data: Data) -> Data:
            parts = Elements(elements.machine, [])
            (result,) = rounded(op, parts, *[complexes.parts(it) if it.dtype.names else it[..., None] for it in data])
            if parts.flaws is not None:
                elements.flaws = worst([elements.flaws, parts.flaws.max(-1)])
            return complexes.from_parts(result) if complexes.is_complex(op.result_types[0]) else result[..., 0]

        return kernel

    return register


def _pair(real: Data, imaginary: Data) -> Data:
    return np.stack(np.broadcast_arrays(real, imaginary), -1)


@semantics(ops.Constant)
def _constant(op: ops.Constant, machine: Machine) -> Array:
    return literals.from_attribute(op.value)


@elementwise(ops.Create)
def _create(op: ops.Create, elements: Elements, real: Data, imaginary: Data) -> Data:
    return complexes.from_parts(_pair(real, imaginary))


@on_parts(ops.Re, ops.Im, rounds=False)
def _part(op: Operation, elements: Elements, z: Data) -> Data:
    return z[..., 1:] if isinstance(op, ops.Im) else z[..., :1]


@on_parts(ops.Neg, ops.Conj, rounds=False)
def _negate(op: Operation, elements: Elements, z: Data) -> Data:
    return -z if isinstance(op, ops.Neg) else _pair(z[..., 0], -z[..., 1])


@on_parts(ops.Equality)
def _compare(op: ops.Equality, elements: Elements, z: Data, w: Data) -> Data:
    return integers.from_truth((z == w).all(-1, keepdims=True) == isinstance(op, ops.Eq))


@on_parts(ops.Add, ops.Sub)
def _sum(op: Operation, elements: Elements, z: Data, w: Data) -> Data:
    return calculate("add" if isinstance(op, ops.Add) else "subtract", z, w)


@on_parts(ops.Mul, cost=8)
def _product(op: ops.Mul, elements: Elements, z: Data, w: Data) -> Data:
    type_ = literals.scalar_of(op.result.type)
    assert isinstance(type_, FloatType)
    alike, crossed = (
        floats.numbers(floats.rounded(calculate("multiply", z, it), type_), type_) for it in (w, w[..., ::-1])
    )
    return _pair(
        calculate("subtract", alike[..., 0], alike[..., 1]), calculate("add", crossed[..., 0], crossed[..., 1])
    )


@on_parts(*_FUNCTIONS, cost=50)
def _function(op: Any, elements: Elements, *operands: Data) -> Data:
    if operands[0].dtype == object:
        raise UnsupportedError(f"it is not computed to the precision of '{op.operand_types[0]}'")
    doubles = [np.ascontiguousarray(it, np.float64) for it in operands]
    result = _FUNCTIONS[type(op)](*[it.view(np.complex128) if it.shape[-1] == 2 else it for it in doubles])
    return np.ascontiguousarray(result).view(np.float64)


@elementwise(ops.Bitcast, cost=50)
def _bitcast(op: ops.Bitcast, elements: Elements, data: Data) -> Data:
    """The real part has the low bits."""
    if op.operand.type is op.result.type:
        return data
    source, result = literals.scalar_of(op.operand.type), literals.scalar_of(op.result.type)
    parts = complexes.parts(data) if data.dtype.names else data[..., None]
    if isinstance(source, FloatType):
        elements.flag(floats.is_nan(floats.numbers(parts, source)).max(-1), UNSPECIFIED)
    bits = literals.to_bits(parts, source).astype(object)
    if data.dtype.names:
        return literals.from_bits(bits[..., 0] | bits[..., 1] << source.width, result)
    halves = _pair(bits[..., 0] % (1 << result.width), bits[..., 0] >> result.width)
    return complexes.from_parts(literals.from_bits(halves, result))
