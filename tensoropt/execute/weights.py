"""The elements of `dense_resource` constants."""

from __future__ import annotations

import math
from zlib import crc32

import numpy as np

from tensoropt.execute import floats, integers, literals
from tensoropt.execute.arrays import Array
from tensoropt.execute.faults import UnsupportedError
from tensoropt.ir.elements import DenseResourceAttr, element_size
from tensoropt.ir.program import Program
from tensoropt.ir.resources import resource_bytes
from tensoropt.ir.types import FloatType


class Weights:
    """With a `seed`, it makes up those that a file omits. They depend on the key, so that two files agree on them."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self.made_up: dict[DenseResourceAttr, Array] = {}

    def load(self, attribute: DenseResourceAttr, program: Program) -> Array:
        type_, scalar = attribute.type, literals.scalar_of(attribute.type)
        raw = resource_bytes(program, attribute.key)
        if raw is None:
            if attribute not in self.made_up:
                self.made_up[attribute] = self._make_up(attribute)
            return self.made_up[attribute]
        if len(raw) != (size := type_.element_count * element_size(scalar)):
            raise UnsupportedError(f"resource '{attribute.key}' has {len(raw)} bytes, but '{type_}' takes {size}")
        return Array(literals.from_bytes(raw, scalar).reshape(type_.shape))

    def _make_up(self, attribute: DenseResourceAttr) -> Array:
        if self._seed is None:
            raise UnsupportedError(f"resource '{attribute.key}' has no data; --random-weights makes some up")
        random = np.random.default_rng([self._seed, crc32(attribute.key.encode(errors="replace"))])
        shape, scalar = attribute.type.shape, literals.scalar_of(attribute.type)
        if not isinstance(scalar, FloatType):
            return Array(integers.wrap(random.integers(0, 2, shape), scalar.width))  # They may be indices.
        # A vector may be a variance, so it is positive. A matrix keeps the scale of what it multiplies.
        values = random.random(shape, np.float32)
        if sum(size > 1 for size in shape) > 1:
            values -= 0.5
            values *= math.sqrt(12 / max(1, math.prod(shape[1:])))
        else:
            values += 0.5
        return Array(floats.rounded(values, scalar))
