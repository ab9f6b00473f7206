"""A step writes a few ops that consume a value, and gives the result, or None if that value does not suit it."""

from math import prod

from .builder import FLOATS, INDEX, INTEGERS, Type
from .operands import cast, index, operand

MOST_ELEMENTS, HIGHEST_RANK = 600, 5
STEPS = []


def is_small_tensor(value):
    shape = value.type.shape
    return shape is not None and len(shape) <= HIGHEST_RANK and prod(size or 1 for size in shape) <= MOST_ELEMENTS


def _any_number(b):
    element = b.pick(b.element, b.pick(*INTEGERS, *FLOATS))
    return operand(b, b.tensor_type(element=element) if b.chance(0.15) else Type(element))


# What a step consumes: which values suit it, and how to make the first.
TENSOR = is_small_tensor, lambda b: operand(b, b.tensor_type())
ANYTHING = lambda it: it.type.shape is None or is_small_tensor(it), _any_number
SMALL_INDEX = lambda it: it.type == INDEX and it.number is not None, lambda b: index(b, b.rng.randint(-3, 30))


def step(consumes, weight=1):
    def register(function):
        STEPS.extend([(function, *consumes)] * weight)
        return function

    return register


def take_steps(b, count, last=None):
    """The results of so many steps, of which the first prefers to consume `last`."""
    if not b.steps:
        # Steps of one module combine best, so most of a program's come from one.
        home = b.pick(*STEPS)[0].__module__
        b.steps = b.rng.choices([it for it in STEPS if it[0].__module__ == home], k=b.rng.randint(1, 4))
        b.steps += b.rng.choices(STEPS, k=b.rng.randint(1, 4))
    results = []
    while len(results) < count:
        if last and last.sequel and ANYTHING[0](last) and b.chance(0.55):
            result = last.sequel(_recast(b, last) if b.chance(b.dynamic_rate * 0.3) else last)
        else:
            function, suits, make = b.pick(*(b.steps if b.chance(0.9) else STEPS))
            source = last if last and suits(last) and b.chance(0.8) else b.recent(suits)
            source = source if source and b.chance(0.93) else make(b)
            result = function(b, _recast(b, source) if b.chance(b.dynamic_rate * 0.3) else source)
        if result:
            results.append(last := result)
    return results


def _recast(b, value):
    if value.type.shape is None:
        return value
    if b.chance(0.3):
        return cast(b, value, b.tensor_type(value.type.shape, value.type.element))
    return cast(b, value, value.type._replace(static=tuple(it and b.chance(0.5) for it in value.type.static)))


def derived(b, type_, source=None):
    """A value of this type, from a few more steps if one of them gives its shape."""
    results = take_steps(b, b.pick(0, 1, 1, 2, 3) if b.depth < 3 else 0, source)
    fitting = [it for it in [source, *results] if it and it.type[:2] == type_[:2]]
    return cast(b, fitting[-1], type_) if fitting else operand(b, type_)
