"""Vectors for the steps of `vectors.py`. They stay out of the builder's scope, since no other step could use one."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from .builder import FLOATS, Type, listed
from .operands import index, literal, operand

VSCALE = 2  # The checker's.


class Dim(NamedTuple):
    size: int
    is_scalable: bool = False

    def __str__(self):
        return f"[{self.size}]" if self.is_scalable else str(self.size)

    @property
    def length(self):
        """At run time."""
        return self.size * VSCALE**self.is_scalable


UNIT = Dim(1)


def type_text(dims, element):
    return f"vector<{''.join(f'{it}x' for it in dims)}{element}>"


@dataclass(eq=False)
class Vector:
    name: str
    element: str
    dims: tuple[Dim, ...]
    sequel: Callable[["Vector"], "Vector | None"] | None = None  # Writes an op that merges with its producer.

    def __str__(self):
        return self.name

    @property
    def type(self):
        return type_text(self.dims, self.element)

    @property
    def shape(self):
        return tuple(it.length for it in self.dims)

    @property
    def is_fixed(self):
        return not any(it.is_scalable for it in self.dims)


def vector_op(b, text, element, dims, sequel=None):
    """`{}` in the text stands for the result's type."""
    result = Vector(b.fresh("%v"), element, tuple(dims), sequel)
    b.write(f"{result} = {text.replace('{}', result.type)}")
    return result


def new_dim(b):
    return Dim(b.pick(1, 1, 2, 2, 3, 4), b.chance(0.07))


def splat(b, element, dims, scalar=None):
    scalar = scalar or operand(b, Type(element))
    return vector_op(b, f"vector.broadcast {scalar} : {element} to {{}}", element, dims)


def vector_constant(b, element, dims, text=None):
    def nested(shape):
        return f"[{listed(nested(shape[1:]) for _ in range(shape[0]))}]" if shape else literal(b, element)

    is_splat = b.chance(0.4) or any(it.is_scalable for it in dims)
    text = text or nested(() if is_splat else [it.size for it in dims])
    return vector_op(b, f"arith.constant dense<{text}> : {{}}", element, dims)


def zero(element):
    return "0.0" if element in FLOATS else "0"


def origin(b, rank):
    return listed([index(b, 0)] * rank if rank else [])


def in_bounds_text(flags):
    return f"in_bounds = [{listed(str(bool(it)).lower() for it in flags)}]"


def any_vector(b, element, dims):
    dims = tuple(dims)
    match b.rng.randrange(12):
        case 0 | 1:
            return vector_constant(b, element, dims)
        case 2:
            return splat(b, element, dims)
        case 3 if prod(it.size for it in dims) <= 8 and not any(it.is_scalable for it in dims):
            scalars = [operand(b, Type(element)) for _ in range(prod(it.size for it in dims))]
            return vector_op(b, f"vector.from_elements {listed(scalars)} : {{}}", element, dims)
        case 4 if b.chance(0.2):
            return vector_op(b, "ub.poison : {}", element, dims)
    source = b.argument(Type(element).with_dims((it.length, True) for it in dims))
    padding = operand(b, Type(element))
    return vector_op(
        b, f"vector.transfer_read {source}[{origin(b, len(dims))}], {padding} : {source.type}, {{}}", element, dims
    )


def any_mask(b, dims):
    """It is never poison."""
    dims = tuple(dims)
    match b.rng.randrange(7):
        case 0:
            return vector_constant(b, "i1", dims, b.pick("true", "true", "false", None))
        case 1:
            sizes = [it.size if it.is_scalable or b.chance(0.6) else b.rng.randint(0, it.size) for it in dims or [UNIT]]
            return vector_op(b, f"vector.constant_mask {sizes if all(sizes) else [0] * len(sizes)} : {{}}", "i1", dims)
    return vector_op(b, f"vector.create_mask {listed(_mask_size(b, it) for it in dims or [UNIT])} : {{}}", "i1", dims)


def _mask_size(b, dim):
    if not dim.is_scalable or b.chance(0.4):
        return index(b, b.pick(dim.size, dim.length, b.rng.randint(-1, dim.length + 1)))
    factor = b.pick(dim.size, dim.size, dim.size - 1)
    scale = b.op("vector.vscale", Type("index"), number=VSCALE)
    return b.op(f"arith.muli {scale}, {index(b, factor)} : index", Type("index"), number=VSCALE * factor)


def masked(b, text, dims, result_type, passthru=None):
    """The text of an op, at times under a `vector.mask` with these dims."""
    if not dims or b.chance(0.7):
        return text
    mask = any_mask(b, dims)
    operands = listed([mask, passthru] if passthru else [mask])
    return f"vector.mask {operands} {{ {text} }} : {mask.type}" + (f" -> {result_type}" if result_type else "")
