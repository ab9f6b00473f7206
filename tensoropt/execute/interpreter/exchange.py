"""Gives the Python API's callers NumPy's own arrays for values, and takes theirs."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np
from numpy.typing import ArrayLike

from tensoropt.execute.interpreter import complexes, floats, literals
from tensoropt.execute.interpreter.arrays import FLAW_NAMES, Array, Data
from tensoropt.execute.interpreter.faults import RunError, print_shape
from tensoropt.execute.interpreter.functions import input_types, output_types, signature_fault
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.builtin.attributes import TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.floats import FLOAT_FORMATS
from tensoropt.ir.builtin.types import (
    BaseMemRefType,
    ComplexType,
    FloatType,
    IntegerType,
    RankedTensorType,
    RankedType,
    ShapedType,
    Type,
    UnrankedTensorType,
    are_compatible_shapes,
    element_type_of,
)
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value


def as_attribute(given: ArrayLike, type_: Type | None) -> TypedAttr:
    """With a scalar type, an array gives a tensor of such elements. With a shaped one, a number gives a splat."""
    data = np.asarray(given)
    type_ = type_ or _element_type(data.dtype)
    if not isinstance(type_, ShapedType) and (data.ndim or isinstance(type_, ComplexType)):
        type_ = RankedTensorType(data.shape, type_)
    is_static = not isinstance(type_, ShapedType) or (isinstance(type_, RankedType) and type_.is_static)
    if not is_static or isinstance(type_, BaseMemRefType) or not literals.is_supported(type_):
        raise MlirError(f"no constant can have type '{type_}'")
    element = element_type_of(type_)
    value = _held(data, type_ if data.ndim else element)
    raw = literals.to_bytes(value.data, literals.scalar_of(type_))
    if isinstance(type_, RankedType):
        return DenseElementsAttr(raw if type_.element_count else b"", type_)
    scalar = DenseElementsAttr(raw, RankedTensorType((), element)).element(0)
    assert isinstance(scalar, TypedAttr)
    return scalar


def _element_type(dtype: np.dtype[np.generic]) -> Type:
    if dtype.kind in "biu":
        return IntegerType(1 if dtype.kind == "b" else 8 * dtype.itemsize)
    if dtype.kind == "c":
        return ComplexType(_element_type(np.zeros((), dtype).real.dtype))
    for candidate in map(FloatType, FLOAT_FORMATS):
        if candidate.name != "tf32" and candidate.width <= 64 and floats.dtype(candidate) == dtype.newbyteorder("="):
            return candidate
    raise MlirError(f"no type of MLIR's holds elements of {dtype}")


def _held(data: Data, type_: Type) -> Array:
    """Floats are rounded to the nearest. Integers must fit."""
    shape = type_.shape if isinstance(type_, RankedType) else data.shape if isinstance(type_, ShapedType) else ()
    if not are_compatible_shapes(data.shape, shape):
        raise MlirError(f"shape {print_shape(data.shape)} does not fit '{type_}'")
    scalar = literals.scalar_of(type_)
    if isinstance(scalar, FloatType) and (data.dtype != floats.dtype(scalar) or scalar.name == "tf32"):
        with np.errstate(all="ignore"):
            if complexes.is_complex(type_) and np.can_cast(data.dtype, np.complex128):
                return complexes.joined(_held(np.stack([data.real, data.imag], -1), UnrankedTensorType(scalar)))
            if np.can_cast(data.dtype, np.float64):
                return Array(np.asarray(floats.rounded(data.astype(np.float64), scalar)))
    value = literals.from_numpy(data, type_)
    if value is None:
        raise MlirError(f"'{element_type_of(type_)}' cannot hold these {data.dtype} elements")
    return value


def call(function: Operation, program: Program, arguments: Sequence[ArrayLike]) -> list[Data]:
    if fault := signature_fault(function):
        raise function.error(f"cannot be run: {fault}")
    machine = Machine(program)
    inputs, outputs = input_types(function, machine.vscale), output_types(function, machine.vscale)
    if len(arguments) != len(inputs):
        raise function.error(f"has {len(inputs)} argument{'s' * (len(inputs) != 1)}, but got {len(arguments)}")
    given = []
    for position, (argument, type_) in enumerate(zip(arguments, inputs, strict=True)):
        try:
            given.append(_held(np.asarray(argument), type_))
        except MlirError as error:
            raise function.error(f"argument {position}: {error}") from None
    results = []
    for value, (what, type_) in zip(machine.run(function, given), outputs.items(), strict=True):
        if value.worst_flaw in FLAW_NAMES:
            raise function.error(f"{what} is {FLAW_NAMES[value.worst_flaw]}")
        if literals.numpy_dtype(type_) is None or value.data.size > machine.most_elements:
            raise function.error(f"{what} is a '{type_}', which no NumPy array can hold")
        results.append(literals.to_numpy(value, type_))
    return results


def known_elements(value: Value) -> Data | None:
    """None unless every run would give these elements, but for the rounding that `docs/checking.md` leaves open."""
    if isinstance(value.type, BaseMemRefType) or not literals.is_supported(value.type):
        return None
    ops = _producers(value)
    if ops is None or literals.numpy_dtype(value.type) is None:
        return None
    # An op that is in no program yet may use one that is.
    programs = [it.program for it in ops if it.program is not None]
    machine = Machine(programs[0] if programs else Program(op_kind("builtin.module").build(), Source(""), 0))
    try:
        with np.errstate(all="ignore"):
            machine.run_ops(ops)
        array = machine[value]
        machine.allocate(array.shape)
    except RunError:
        return None
    if array.worst_flaw in FLAW_NAMES or machine.is_scalable or "choice" in machine.liberties:
        return None
    return literals.to_numpy(array, value.type)


def _producers(value: Value) -> list[Operation] | None:
    """The ops that compute it, each after those that it uses. None if it depends on an argument or on memory."""
    uses: dict[Operation, list[Operation]] = {}
    pending = [value.op]
    while pending:
        op = pending.pop()
        if op is None or op.depends_on_parent:
            return None
        if op in uses:
            continue
        inside = dict.fromkeys(op.walk())
        # An assertion that fails stops the run, so it needs no more care.
        if any(it.effects() and it.name != "cf.assert" for it in inside):
            return None
        operands = [it for user in inside for it in user.operands]
        outer = [it.op for it in operands if it.block is None or it.block.parent not in inside]
        uses[op] = [it for it in outer if it is not None]
        pending += outer
    try:
        return [*TopologicalSorter(uses).static_order()]
    except CycleError:
        return None
