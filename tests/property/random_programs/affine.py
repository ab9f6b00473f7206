"""Affine index arithmetic."""

from math import prod
from operator import add, floordiv, mod, mul, sub

from .builder import INDEX, listed, number_of
from .operands import index, mixed
from .steps import SMALL_INDEX, step

OPERATORS = {"+": add, "-": sub, "*": mul, "floordiv": floordiv, "ceildiv": lambda x, y: -(-x // y), "mod": mod}


def _expression(b, inputs, depth):
    """Its text and its number. `inputs` has the number of each dim and symbol."""
    if depth == 0 or b.chance(0.15):
        number = b.rng.randint(-4, 12)
        return b.pick(*inputs.items()) if b.chance(0.8) else (f"({number})", number)
    name = b.pick("+", "+", "+", "*", *OPERATORS)
    lhs, x = _expression(b, inputs, depth - 1)
    if name in "+-":
        rhs, y = _expression(b, inputs, depth - 1)
    elif (symbols := [it for it in inputs.items() if it[0][0] == "s" and it[1] > 0]) and b.chance(0.2):
        rhs, y = b.pick(*symbols)
    else:
        rhs = y = b.pick(1, 2, 2, 3, 4, 4, 8, -1 if name == "*" else 6)
    return f"({lhs} {name} {rhs})", OPERATORS[name](x, y)


def _mapped(b, name, source, count, choose):
    operands = b.shuffled([source, *(index(b, b.pick(source.number, b.size())) for _ in range(b.pick(0, 1, 1, 2)))])
    split = b.rng.randint(0, len(operands))
    names = [f"d{at}" for at in range(split)] + [f"s{at}" for at in range(len(operands) - split)]
    inputs = {name: it.number for name, it in zip(names, operands, strict=True)}
    texts, numbers = zip(*[_expression(b, inputs, b.pick(0, 1, 1, 2, 3)) for _ in range(count)], strict=True)
    map_ = f"affine_map<({listed(names[:split])})[{listed(names[split:])}] -> ({listed(texts)})>"
    text = f"affine.{name} {map_}({listed(operands[:split])})[{listed(operands[split:])}]"
    return b.op(text, INDEX, number=choose(numbers) if abs(choose(numbers)) < 1000 else None)


@step(SMALL_INDEX, weight=3)
def apply(b, source):
    return _mapped(b, "apply", source, 1, min)


@step(SMALL_INDEX, weight=2)
def extremum(b, source):
    choose = b.pick(min, max)
    result = _mapped(b, choose.__name__, source, b.pick(1, 2, 2, 3), choose)
    result.sequel = lambda it: None if it.number is None else _mapped(b, choose.__name__, it, b.pick(2, 3), choose)
    return result


def _basis(b, known=()):
    """Often with a run of a known one, or with its product."""
    start = b.rng.randint(0, len(known)) if b.chance(0.5) else 0
    run = list(known[start:]) if b.chance(0.7) else [prod(map(number_of, known[start:]))]
    if run and number_of(run[-1]) % 2 == 0 and b.chance(0.4):
        run[-1:] = number_of(run[-1]) // 2, 2
    return [mixed(b, b.size() or 1) for _ in range(b.pick(0, 1, 2) if run else b.pick(1, 2, 3))] + run


@step(SMALL_INDEX)
def delinearize(b, source, known=()):
    if source.number is None or source.number < 0:
        return None
    basis = _basis(b, known)
    is_bounded = source.number < prod(map(number_of, basis)) and b.chance(0.7)
    types = [INDEX] * (len(basis) + (not is_bounded))
    parts, rest = (
        b.ops(f"affine.delinearize_index {source} into ({listed(basis)}) : {listed(types)}", types),
        source.number,
    )
    for part, size in zip(parts[::-1], basis[::-1], strict=False):
        rest, part.number = divmod(rest, number_of(size))
    if not is_bounded:
        parts[0].number = rest
    chosen, start = b.pick(*parts), b.pick(0, 0, b.rng.randrange(len(basis)))
    chosen.sequel = lambda _: _linearized(b, parts[start - len(basis) :], basis[start:])
    return chosen


@step(SMALL_INDEX, weight=2)
def linearize(b, source):
    return _linearized(b, [source], [mixed(b, source.number + b.pick(1, 2))]) if 0 <= source.number < 40 else None


def _linearized(b, parts, basis):
    """With more components on either side."""
    for at in b.some([0, len(parts), 0], 0.4):
        size = b.size() or 1
        parts, basis = (
            [*parts[:at], index(b, b.rng.randrange(size)), *parts[at:]],
            [*basis[:at], mixed(b, size), *basis[at:]],
        )
    number = 0
    for part, size in zip(parts, basis, strict=True):
        number = number * number_of(size) + part.number
    written = basis[1:] if len(basis) > 1 and b.chance(0.3) else basis
    text = (
        f"affine.linearize_index {b.pick('disjoint ', 'disjoint ', '')}[{listed(parts)}] by ({listed(written)}) : index"
    )
    return b.op(text, INDEX, number=number if number < 1000 else None, sequel=lambda it: delinearize(b, it, basis))
