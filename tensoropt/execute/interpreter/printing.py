"""What a program prints as it runs."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.execute.interpreter import floats, literals
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.ir.builtin.types import INDEX, FloatType, Type


class Printed(NamedTuple):
    """A scalar or a vector."""

    value: Array
    type: Type

    def __str__(self) -> str:
        """As mlir-runner writes it: `( 1, 2.5 )`."""
        if self.value.shape:
            return f"( {', '.join([str(Printed(self.value[row,], self.type)) for row in range(self.value.shape[0])])} )"
        scalar, data = literals.scalar_of(self.type), self.value.data
        if isinstance(scalar, FloatType):
            return f"{floats.as_doubles(floats.numbers(data, scalar)).item():g}"
        is_unsigned = scalar is INDEX or scalar.signedness == "u" or scalar.width == 1
        return str((literals.to_bits(data, scalar) if is_unsigned else data).item())
