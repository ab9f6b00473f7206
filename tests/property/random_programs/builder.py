"""Writes ops, and remembers the values in scope."""

import random
import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

INTEGERS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}
FLOATS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}


class Type(NamedTuple):
    """A scalar has no `shape`. A tensor's is the one at run time, and `static` says which sizes its type shows."""

    element: str
    shape: tuple[int, ...] | None = None
    static: tuple[bool, ...] = ()

    def __str__(self):
        if self.shape is None:
            return self.element
        return (
            "tensor<" + "".join(f"{size}x" if is_static else "?x" for size, is_static in self.dims) + self.element + ">"
        )

    @property
    def dims(self):
        return list(zip(self.shape or (), self.static, strict=True))

    @property
    def rank(self):
        return len(self.static)

    @property
    def is_static(self):
        return all(self.static)

    def with_dims(self, dims):
        dims = list(dims)
        return Type(self.element, tuple(size for size, _ in dims), tuple(is_static for _, is_static in dims))

    def of(self, element):
        return self._replace(element=element)


INDEX, BOOL = Type("index"), Type("i1")


@dataclass(eq=False)
class Value:
    name: str
    type: Type
    number: int | None = None  # What an index or a condition is at run time, if that is known and never varies.
    is_dim: bool = False  # Whether it is an affine function of the variables of affine loops.
    related: tuple["Value", ...] = ()  # Operands that are worth meeting again: the b of a + b, a fill's scalar.
    sequel: Callable[["Value"], "Value | None"] | None = None  # Writes an op that cancels or merges with its producer.

    def __str__(self):
        return self.name


def number_of(index):
    """An index is a literal int or a Value."""
    return index if isinstance(index, int) else index.number


def listed(items):
    return ", ".join(map(str, items))


def types_of(values):
    return listed(value.type for value in values)


def typed(*values):
    return f"{listed(values)} : {types_of(values)}"


class Builder:
    def __init__(self, seed, lies):
        self.rng = rng = random.Random(seed)
        self.lie_rate = 0.25 if lies else 0
        self.dynamic_rate = rng.choice([0, 0.15, 0.4, 0.7])
        self.stride_rate = rng.choice([0, 0, 0.15, 0.5])
        self.sizes = rng.choice([[1, 1, 1, 2, 3, 4], [1, 2, 2, 4, 4, 6, 8], [1, 2, 3, 4, 5, 6], [0, 1, 1, 2, 3, 4, 4]])
        self.element = rng.choice(["f32", "f32", "i32", "i32", rng.choice([*INTEGERS, *FLOATS])])
        self.argument_rate = 0  # How often an operand is simply a new argument, whose elements all differ.
        self.has_buffers = False  # Whether structured ops work on memrefs. Only `payloads` heeds it.
        self.steps = []
        self.declarations, self.lines, self.arguments, self.scope = [], [], [], []
        self.buffers = []  # The arguments that are memrefs. They come after the others.
        self.depth = 0
        self._count = 0

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, *options):
        return self.rng.choice(options)

    def some(self, items, probability=0.5):
        return [it for it in items if self.chance(probability)]

    def shuffled(self, items):
        items = list(items)
        return self.rng.sample(items, len(items))

    def size(self):
        return self.rng.choice(self.sizes)

    def dim(self, size=None):
        return self.size() if size is None else size, not self.chance(self.dynamic_rate)

    def tensor_type(self, shape=None, element=None):
        shape = [self.size() for _ in range(self.pick(0, 1, 1, 2, 2, 2, 2, 3, 3, 4))] if shape is None else shape
        return Type(element or self.element).with_dims(map(self.dim, shape))

    def recent(self, predicate):
        """A value in scope that satisfies it, most often the latest, or None."""
        found = [value for value in [*self.arguments, *self.scope] if predicate(value)]
        return found[-1 - int(self.rng.expovariate(1.2)) % len(found)] if found else None

    def is_unused(self, value):
        return len(re.findall(rf"{value}\b", "\n".join(self.lines))) < 2

    def fresh(self, prefix):
        self._count += 1
        return f"{prefix}{self._count}"

    def value(self, type_, **facts):
        """Not yet in scope."""
        return Value(self.fresh("%v"), type_, **facts)

    def argument(self, type_, **facts):
        self.arguments.append(self.value(type_, **facts))
        return self.arguments[-1]

    def write(self, line):
        self.lines.append("  " * (self.depth + 1) + line)

    def op(self, text, type_, **facts):
        value = self.value(type_, **facts)
        self.write(f"{value} = {text}")
        self.scope.append(value)
        return value

    def ops(self, text, types):
        values = [self.value(type_) for type_ in types]
        self.write(f"{listed(values)} = {text}" if values else text)
        self.scope += values
        return values

    @contextmanager
    def region(self, *arguments):
        """Gathers the ops that are written inside. After it, the region's `text` goes into the text of its op."""
        lines, scope, region = self.lines, self.scope, Region()
        self.lines, self.scope, self.depth = [], [*scope, *arguments], self.depth + 1
        yield region
        region.text = "\n".join(["{", *self.lines, "  " * self.depth + "}"])
        self.lines, self.scope, self.depth = lines, scope, self.depth - 1


class Region:
    text = ""

    def __str__(self):
        return self.text
