"""Finds or makes the value that a step needs: an index with a given number, or any value of a given type."""

from math import prod

from .builder import BOOL, FLOATS, INDEX, INTEGERS, Type, listed, typed

INFINITY = {"f16": 0x7C00, "bf16": 0x7F80, "f32": 0x7F800000, "f64": 0x7FF0 << 48}
IMPOSSIBLE = [0, 0, 0, -1, -2, 1, 3, 7, 100, 2**62, 2**63 - 1, -(2**63)]


def literal(b, element):
    if element == "i1":
        return b.pick("true", "false")
    if element in FLOATS:
        if b.chance(0.8):
            return b.pick("0.0", "0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "0.1", "-2.5", "255.0", "6.5e4")
        infinity, sign = INFINITY[element], 1 << FLOATS[element] - 1
        return f"0x{b.pick(infinity, infinity | sign, infinity | infinity >> 1, infinity - 1, 1):X}"
    half = 1 << INTEGERS[element] - 1
    return str(b.pick(0, 0, 1, 1, -1, -1, 2, 3, 7, 8, -5, 100, half - 1, -half, half // 2))


def constant(b, type_, text=None):
    """`type_` must be static. `text` is the literal for every element."""
    if type_.shape is None:
        return b.op(
            f"arith.constant {text or literal(b, type_.element)}{'' if type_ == BOOL else f' : {type_}'}", type_
        )

    def nested(shape):
        return f"[{listed(nested(shape[1:]) for _ in range(shape[0]))}]" if shape else literal(b, type_.element)

    is_splat = text or b.chance(0.6) or not 0 < prod(type_.shape) <= 32
    return b.op(f"arith.constant dense<{text or nested(() if is_splat else type_.shape)}> : {type_}", type_)


def index(b, number):
    """A value that is `number` at run time."""
    if b.chance(b.lie_rate):
        value = _disguised(b, b.pick(*IMPOSSIBLE), _constant_index)
        b.scope.remove(value)
        value.number = number
        return value
    if b.chance(0.55) and (known := b.recent(lambda it: it.type == INDEX and it.number == number)):
        return known
    if b.chance(0.4) and (sized := b.recent(lambda it: number in (it.type.shape or ()))):
        return dim(b, sized, b.pick(*[at for at, size in enumerate(sized.type.shape) if size == number]))
    if b.chance(0.35):
        return b.argument(INDEX, number=number)
    return _disguised(b, number, b.pick(index, _constant_index)) if b.chance(0.4) else _constant_index(b, number)


def _constant_index(b, number):
    return b.op(f"arith.constant {number} : index", INDEX, number=number)


def _disguised(b, number, make):
    """Computed from the indices that `make` gives, so that it is a constant only after folding, if at all."""
    part = b.pick(0, 1, 2, 3) if abs(number) < 1000 else 0
    match b.rng.randrange(7 if abs(number) < 1000 else 2):
        case 0:
            text = f"arith.addi {make(b, number - part)}, {make(b, part)} : index"
        case 1:
            text = f"arith.select {condition(b, True)}, {make(b, number)}, {make(b, b.pick(number, part))} : index"
        case 2:
            quotient, rest = divmod(number, part + 1)
            text = f"affine.apply affine_map<()[s0] -> (s0 * {part + 1} + {rest})>()[{make(b, quotient)}]"
        case 3:
            text = f"affine.apply affine_map<(d0)[s0] -> (d0 - s0)>({make(b, number + part)})[{make(b, part)}]"
        case 4:
            text = f"affine.min affine_map<(d0) -> (d0, {number + part})>({make(b, number)})"
        case 5:
            text = f"arith.index_cast {constant(b, Type('i32'), str(number))} : i32 to index"
        case _:
            # This one hides until the last ops are simplified, by when its users have had their first turn.
            with b.region() as region:
                b.write(f"scf.yield {make(b, number)} : index")
            text = f"scf.execute_region -> index {region}"
    return b.op(text, INDEX, number=number)


def mixed(b, number):
    """A literal or a value."""
    return index(b, number) if b.chance(b.dynamic_rate * 0.7) else number


def size_entry(b, size, is_static):
    return size if is_static else index(b, size)


def dim(b, tensor, position):
    at = _constant_index(b, position) if b.chance(0.9) else _disguised(b, position, index)
    return b.op(f"tensor.dim {tensor}, {at} : {tensor.type}", INDEX, number=tensor.type.shape[position])


def condition(b, truth=None):
    """An i1 that is never poison."""
    truth = b.chance(0.5) if truth is None else truth
    if b.chance(0.5) and (known := b.recent(lambda it: it.type == BOOL and it.number == truth)):
        return known
    match b.rng.randrange(6):
        case 0:
            text = f"arith.constant {str(truth).lower()}"
        case 1:
            text = f"arith.xori {condition(b, not truth)}, {constant(b, BOOL, 'true')} : i1"
        case 2:
            lhs, rhs = b.size(), b.size()
            outcomes = {"eq": lhs == rhs, "ne": lhs != rhs, "slt": lhs < rhs, "uge": lhs >= rhs}
            predicate = b.pick(*[name for name, outcome in outcomes.items() if outcome == truth])
            text = f"arith.cmpi {predicate}, {index(b, lhs)}, {index(b, rhs)} : index"
        case _:
            return b.argument(BOOL, number=int(truth))
    return b.op(text, BOOL, number=int(truth))


def cast(b, value, type_):
    return (
        value if value.type == type_ else b.op(f"tensor.cast {typed(value)} to {type_}", type_, related=value.related)
    )


def dynamic_sizes(b, type_):
    return listed(index(b, size) for size, is_static in type_.dims if not is_static)


def empty(b, type_):
    return b.op(f"tensor.empty({dynamic_sizes(b, type_)}) : {type_}", type_)


def fill(b, init, scalar=None):
    scalar = scalar or operand(b, Type(init.type.element))
    return b.op(f"linalg.fill ins({typed(scalar)}) outs({typed(init)}) -> {init.type}", init.type, related=(scalar,))


def block_of_elements(b, type_):
    """The region of a `generate` or a `pad`, whose elements depend on their position."""
    indices = [b.value(INDEX) for _ in range(type_.rank)]
    with b.region(*indices) as region:
        b.write(f"^bb0({listed(f'{it}: index' for it in indices)}):")
        if indices and type_.element == "index":
            element = b.pick(*indices)
        elif indices and b.chance(0.8):
            element = from_index(b, b.pick(*indices), type_.element)
        else:
            element = operand(b, Type(type_.element))
        b.write(f"tensor.yield {typed(element)}")
    return region


def from_index(b, value, element):
    integer = Type("i32" if element in FLOATS else element)
    value = value if integer == INDEX else b.op(f"arith.index_cast {value} : index to {integer}", integer)
    return b.op(f"arith.sitofp {typed(value)} to {element}", Type(element)) if element in FLOATS else value


def scalar_near(b, value):
    """A scalar of its element type: often the one that it was filled or padded with."""
    type_ = Type(value.type.element)
    known = [it for it in value.related if it.type == type_]
    return known[0] if known and b.chance(0.85) else operand(b, type_)


def operand(b, type_):
    """Any value of this type, and at run time of this shape."""
    if b.argument_rate and b.chance(b.argument_rate):
        return b.argument(type_)
    if b.chance(0.4) and (known := b.recent(lambda it: it.type[:2] == type_[:2])):
        return cast(b, known, type_)
    if type_.shape is None:
        return b.argument(type_) if b.chance(0.4) else constant(b, type_)
    if b.chance(b.lie_rate):
        other = b.argument(type_.with_dims((b.size(), True) for _ in type_.shape))
        return cast(b, cast(b, other, type_._replace(static=(False,) * type_.rank)), type_)
    if b.chance(b.dynamic_rate * 0.5):
        other = type_._replace(static=tuple(it or b.chance(0.7) for it in type_.static))
        return cast(b, _new_tensor(b, b.pick(other, other, b.tensor_type(type_.shape, type_.element))), type_)
    return _new_tensor(b, type_)


def destination(b, type_):
    """For an op that overwrites all of it."""
    return empty(b, type_) if b.chance(0.5) else operand(b, type_)


def _new_tensor(b, type_):
    scalar = Type(type_.element)
    match b.rng.randrange(14):
        case 0 | 1:
            return fill(b, destination(b, type_))
        case 2 | 3 if type_.is_static:
            return constant(b, type_)
        case 4:
            sizes = "" if type_.is_static else f"[{dynamic_sizes(b, type_)}]"
            return b.op(f"tensor.splat {operand(b, scalar)}{sizes} : {type_}", type_)
        case 5:
            return b.op(f"tensor.generate {dynamic_sizes(b, type_)} {block_of_elements(b, type_)} : {type_}", type_)
        case 6 if type_.is_static and prod(type_.shape) <= 6:
            elements = [operand(b, scalar) for _ in range(prod(type_.shape))]
            return b.op(f"tensor.from_elements {listed(elements)} : {type_}", type_)
        case 7 if b.chance(0.5):
            return empty(b, type_)
        case 8 if b.chance(0.3):
            return b.op(f"bufferization.alloc_tensor({dynamic_sizes(b, type_)}) : {type_}", type_)
    return b.argument(type_)
