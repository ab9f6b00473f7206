"""Ops that work on each element alone, and so on scalars, lanes and tensors alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from tensoropt.execute.interpreter.arrays import POISON, Array, Data, compact, flaw_where, worst
from tensoropt.execute.interpreter.faults import DivergenceError, UnsupportedError, require_shape
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import BaseMemRefType, TensorType
from tensoropt.ir.operation import Operation

_PYTHON_NUMBER_COST = 500  # Of an element that is wider than 64 bits.


class Elements:
    """What a kernel knows besides its operands' data, and where it notes flaws of the results."""

    def __init__(self, machine: Machine, operands: Sequence[Array]) -> None:
        self.machine = machine
        self.operands = operands
        self.flaws = worst([operand.flaws for operand in operands])

    def flag(self, condition: Data, flaw: np.uint8 = POISON) -> None:
        self.flaws = worst([self.flaws, flaw_where(condition, flaw)])


# Takes the op, an Elements, and each operand's data. Those broadcast together, and have a rank of at least 1.
Kernel = Callable[..., Data | Sequence[Data]]
_Kernel = TypeVar("_Kernel", bound=Kernel)


def elementwise(*kinds: type[Operation], cost: int = 1) -> Callable[[_Kernel], _Kernel]:
    """Registers a kernel as the semantics of these ops. Their operands' flaws spread to their results."""

    def register(kernel: _Kernel) -> _Kernel:
        def run(op: Any, machine: Machine) -> list[Array]:
            if isinstance(op.result_types[0], BaseMemRefType):
                raise UnsupportedError("what it does to a memref depends on the target")
            operands = machine.arrays(op.operands)
            shape = common_shape(op, operands)
            data = [compact(it.data) if it.shape else it.data.reshape(1) for it in operands]
            if shape:
                is_wide = any(scalar_of(type_).width > 64 for type_ in (*op.operand_types, *op.result_types))
                machine.allocate(np.broadcast(*data).shape, _PYTHON_NUMBER_COST if is_wide else cost)
            elements = Elements(machine, operands)
            results = kernel(op, elements, *data)
            flaws = None if elements.flaws is None else _spread(elements.flaws, shape)
            return [
                Array(_spread(it, shape), flaws) for it in ([results] if isinstance(results, np.ndarray) else results)
            ]

        semantics(*kinds, takes_lanes=True)(run)
        return kernel

    return register


def common_shape(op: Operation, operands: Sequence[Array]) -> tuple[int, ...]:
    """Tensors must agree in shape. Lanes broadcast."""
    shapes = [operand.shape for operand in operands]
    if not any(isinstance(type_, TensorType) for type_ in op.result_types):
        return np.broadcast_shapes(*shapes) if any(shapes) else ()
    for position, (type_, shape) in enumerate(zip(op.operand_types, shapes, strict=True)):
        if isinstance(type_, TensorType):
            require_shape(f"operand #{position}", shape, shapes[-1])
        elif shape:
            raise DivergenceError
    return shapes[-1]


def _spread(data: Data, shape: tuple[int, ...]) -> Data:
    if data.shape == shape:
        return data
    return np.broadcast_to(data, shape) if shape else data.reshape(())
