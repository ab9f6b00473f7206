"""What the ml_program dialect's ops do. A global is kept like one of memref, so its last contents count as a result."""

from __future__ import annotations

from tensoropt.dialects.ml_program.ops import Access, Global, GlobalStore, Load
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import UNDEFINED, Array
from tensoropt.execute.interpreter.faults import DivergenceError, UnsupportedError
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.memory import MemRef
from tensoropt.execute.interpreter.weights import is_elided
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr, OpaqueAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr, ElementsAttr
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    BaseMemRefType,
    MemRefType,
    RankedType,
    TensorType,
    Type,
    element_type_of,
)


@semantics(Load, takes_lanes=True)
def _load(op: Load, machine: Machine) -> Array:
    definition, name = _definition(op, machine), _name(op)
    if name in machine.memory.globals:
        return machine.memory.globals[name][0].load()
    contents = _initial_contents(definition, machine)
    if definition.value is None and DYNAMIC in getattr(definition.type, "shape", ()):
        raise UnsupportedError(f"{op.symbol} has no value yet, and so no shape")
    return contents


@semantics(GlobalStore)
def _store(op: GlobalStore, machine: Machine) -> list[Array]:
    if machine.has_lanes:
        raise DivergenceError
    used, name, contents = machine.memory.globals, _name(op), machine[op.value]
    first = used[name][1] if name in used else _initial_contents(_definition(op, machine), machine)
    type_ = MemRefType(contents.shape, element_type_of(op.value.type))
    used[name] = MemRef.holding(contents, type_, machine, "global"), first
    return []


def _name(op: Access) -> str:
    return "::".join(op.symbol.path)


def _definition(op: Access, machine: Machine) -> Global:
    definition = machine.find_symbol(op.symbol, op)
    if not isinstance(definition, Global) or isinstance(definition.type, BaseMemRefType):
        raise UnsupportedError(f"{op.symbol} does not hold a tensor or a number")
    return definition


def _initial_contents(op: Global, machine: Machine) -> Array:
    value, type_ = op.value, op.type
    if value is None:
        shape = tuple([0 if size == DYNAMIC else size for size in getattr(type_, "shape", ())])
        machine.allocate(shape, cost=0)
        return literals.zeros(shape, type_, UNDEFINED)
    is_extern = isinstance(value, OpaqueAttr) and value.text.startswith("#ml_program.extern")
    if is_extern and isinstance(type_, RankedType) and type_.is_static:
        value = DenseResourceAttr(f"@{op.sym_name}", type_)
    elif isinstance(value, DenseResourceAttr) and is_elided(value, machine.program):
        value = DenseResourceAttr(f"@{op.sym_name}", value.type)  # Its name tells it from the others of its type.
    if not isinstance(value, ElementsAttr | IntegerAttr | FloatAttr) or not _fits(value.type, type_):
        raise UnsupportedError(f"the value of @{op.sym_name} is not known, or is not of its type")
    if isinstance(value, ElementsAttr):
        machine.allocate(value.type.shape, cost=0)
    if op not in machine.constants:
        machine.constants[op] = (
            machine.weights.load(value, machine.program)
            if isinstance(value, DenseResourceAttr)
            else literals.from_attribute(value)
        )
    return machine.constants[op]


def _fits(have: Type, want: Type) -> bool:
    """The verifier lets the value have any type. The machine checks the sizes of what is loaded."""
    are_tensors = isinstance(have, TensorType) and isinstance(want, TensorType)
    return have is want or (are_tensors and element_type_of(have) is element_type_of(want))
