"""The elements of `dense_resource` constants."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from tensoropt.execute.interpreter import complexes, floats, integers, literals
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.ir.builtin.elements import DenseResourceAttr, element_size
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.builtin.types import FloatType, RankedTensorType, Shape
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program

_ELIDED = "__elided__"  # The key of every weight that a printer left out.
_MOST_VARIED_ELEMENTS = 2**12
VARIANT_STEP = 2**32  # Between seeds that give the same large weights.


def is_elided(attribute: object, program: Program) -> bool:
    is_unnamed = isinstance(attribute, DenseResourceAttr) and attribute.key == _ELIDED
    return is_unnamed and resource_bytes(program, _ELIDED) is None


def number_elided(functions: Iterable[Operation], program: Program) -> dict[Operation, int]:
    """Numbers the elided constants of each type in the order of the text. Copies of one constant share its number."""
    ops = [op for it in functions for op in it.walk() if op.is_constant and is_elided(op.constant_value(), program)]
    offsets: dict[object, dict[int, int]] = {}
    numbers = {}
    for op in sorted(ops, key=lambda it: it.offset):
        alike = offsets.setdefault(op.constant_value(), {})
        numbers[op] = alike.setdefault(op.offset, len(alike))
    return numbers


class Weights:
    """Gives the elements of a program's resources.

    With a `seed`, it makes up those that a file omits. They depend on the key, so that two files agree on them.

    Each multiple of VARIANT_STEP in the seed varies the small ones. An odd one gives them either sign and more range.
    """

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        self.made_up: dict[tuple[DenseResourceAttr, int], Array] = {}

    @property
    def can_vary(self) -> bool:
        return any(map(_is_varied, self.made_up.values()))

    def reseed(self, seed: int) -> None:
        """To another variant."""
        self.seed = seed
        self.made_up.update({key: self._make_up(*key) for key, it in self.made_up.items() if _is_varied(it)})

    def load(self, attribute: DenseResourceAttr, program: Program, number: int = 0) -> Array:
        """`number` tells elided weights of one type apart."""
        type_ = attribute.type
        raw = resource_bytes(program, attribute.key)
        if raw is None:
            if (attribute, number) not in self.made_up:
                self.made_up[attribute, number] = self._make_up(attribute, number)
            return self.made_up[attribute, number]
        if len(raw) != (size := type_.element_count * element_size(type_.element)):
            raise UnsupportedError(f"resource '{attribute.key}' has {len(raw)} bytes, but '{type_}' takes {size}")
        return Array(literals.from_bytes(raw, type_).reshape(type_.shape))

    def _make_up(self, attribute: DenseResourceAttr, number: int) -> Array:
        if self.seed is None:
            raise UnsupportedError(f"resource '{attribute.key}' has no data; --random-weights makes some up")
        if complexes.is_complex(type_ := attribute.type):
            pairs = RankedTensorType([*type_.shape, 2], literals.scalar_of(type_))
            return complexes.joined(self._make_up(DenseResourceAttr(attribute.key, pairs), number))
        shape, scalar = type_.shape, literals.scalar_of(type_)
        seed = self.seed if math.prod(shape) <= _MOST_VARIED_ELEMENTS else self.seed % VARIANT_STEP
        name = f"{seed} {number} {attribute.type} {attribute.key}"
        random = np.random.default_rng([*name.encode(errors="surrogateescape")])
        if not seed // VARIANT_STEP % 2:
            return lifelike(shape, scalar, random)
        if isinstance(scalar, FloatType):
            return Array(floats.rounded(random.normal(0, 4, shape), scalar))
        return Array(integers.wrap(random.integers(-100, 100, shape), scalar.width))


def lifelike(shape: Shape, scalar: literals.Scalar, random: np.random.Generator) -> Array:
    """Integers may be indices, and a vector a variance, so it is positive. A matrix keeps the scale of a product."""
    if not isinstance(scalar, FloatType):
        return Array(integers.wrap(random.integers(0, 2, shape), scalar.width))
    values = random.random(shape, np.float32)
    if sum(size > 1 for size in shape) > 1:
        values -= 0.5
        values *= math.sqrt(12 / max(1, math.prod(shape[1:])))
    else:
        values += 0.5
    return Array(floats.rounded(values, scalar))


def _is_varied(weight: Array) -> bool:
    return weight.data.size <= _MOST_VARIED_ELEMENTS
