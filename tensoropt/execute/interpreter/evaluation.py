"""Runs a few ops on constants, for a rewrite that replaces them by their results."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensoropt.execute.interpreter import floats, literals
from tensoropt.execute.interpreter.faults import RunError
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program


def evaluate(ops: Sequence[Operation], program: Program, *, exact: bool) -> list[DenseElementsAttr] | str:
    """The results of the last op, which are static tensors, or else why no constant can stand for them."""
    machine = Machine(program)
    try:
        with np.errstate(all="ignore"):
            machine.run_ops(ops)
    except RunError as error:
        return str(error)
    if exact and machine.liberties:
        return "a real run may round otherwise"
    constants = []
    for result in ops[-1].results:
        array, type_ = machine[result], result.tensor_type
        if array.worst_flaw or floats.is_nan(array.data).any():  # The bits of a NaN depend on the processor.
            return "an element is poison, undefined or NaN"
        constants.append(DenseElementsAttr(literals.to_bytes(array.data, literals.scalar_of(type_)), type_))
    return constants
