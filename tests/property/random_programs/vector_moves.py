"""A move writes a few vector ops that consume a vector, and gives the result, or None if that one does not suit it."""

from math import prod

from .builder import FLOATS, INTEGERS, Type, listed
from .operands import index, operand
from .vector_values import (
    UNIT,
    Dim,
    any_mask,
    any_vector,
    masked,
    new_dim,
    splat,
    type_text,
    vector_constant,
    vector_op,
    zero,
)

MOVES = []
INTEGER_KINDS = ("add", "add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
FLOAT_KINDS = ("add", "add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf")


def move(function):
    MOVES.append(function)
    return function


def take_moves(b, vector, count):
    """A few kinds of move recur, so that they meet each other often."""
    moves = b.rng.choices(MOVES, k=3)
    for _ in range(count):
        result = vector.sequel(vector) if vector.sequel and b.chance(0.5) else b.pick(*moves)(b, vector)
        if result and len(result.dims) <= 4 and prod(result.shape) <= 200:
            vector = result
    return vector


def _spread(b, scalar):
    return splat(b, scalar.type.element, [new_dim(b) for _ in range(b.pick(0, 1, 2))], scalar)


def _result(b, text, element, dims):
    """Of an op that gives a scalar where there are no dims."""
    return vector_op(b, text, element, dims) if dims else _spread(b, b.op(text.replace("{}", element), Type(element)))


def _position(b, dims):
    return [b.rng.randrange(it.size) if b.chance(0.98) else -1 for it in dims]


def _position_text(b, position):
    return listed(index(b, it) if b.chance(0.15) else it for it in position)


@move
def extract(b, v, position=None):
    position = _position(b, v.dims[: b.rng.randint(min(1, len(v.dims)), len(v.dims))]) if position is None else position
    text = f"vector.extract {v}[{_position_text(b, position)}] : {{}} from {v.type}"
    return _result(b, text, v.element, v.dims[len(position) :])


def _insert(b, part, dest, position):
    def sequel(result):
        near = [it if b.chance(0.7) else 0 for it in position] + _position(
            b, dest.dims[len(position) :][: b.pick(0, 1)]
        )
        return extract(b, result, near) if b.chance(0.6) else insert(b, result, near)

    text = f"vector.insert {part}, {dest}[{_position_text(b, position)}] : {part.type} into {{}}"
    return vector_op(b, text, dest.element, dest.dims, sequel)


@move
def insert(b, v, position=None):
    position = _position(b, v.dims[: b.rng.randint(0, len(v.dims))]) if position is None else position
    dims = v.dims[len(position) :]
    return _insert(b, any_vector(b, v.element, dims) if dims else operand(b, Type(v.element)), v, position)


@move
def stack(b, v):
    if not v.dims:
        return None
    result = any_vector(b, v.element, [new_dim(b), *v.dims])
    for row in b.shuffled(b.some(range(result.dims[0].size), 0.9)):
        result = _insert(b, b.pick(v, any_vector(b, v.element, v.dims)), result, [row])
    return result


@move
def take_apart(b, v):
    count = prod(v.shape)
    if not v.is_fixed or count > 8:
        return None
    if b.chance(0.5):
        scalars = b.ops(f"vector.to_elements {v} : {v.type}", [Type(v.element)] * count)
    else:
        places = [[at // prod(v.shape[dim + 1 :]) % size for dim, size in enumerate(v.shape)] for at in range(count)]
        texts = [f"vector.extract {v}[{_position_text(b, it)}] : {v.element} from {v.type}" for it in places]
        scalars = [b.op(it, Type(v.element)) for it in texts]
    scalars, dims = b.shuffled(scalars) if b.chance(0.2) else scalars, v.dims
    if dims and b.chance(0.4):
        dims = [Dim(prod(v.shape[1:]))]
        scalars = scalars[b.rng.randint(0, count - dims[0].size) :][: dims[0].size]
    return vector_op(b, f"vector.from_elements {listed(scalars)} : {{}}", v.element, dims)


@move
def broadcast(b, v):
    dims = [new_dim(b) for _ in range(b.pick(0, 1, 1, 2))] + [new_dim(b) if it == UNIT else it for it in v.dims]
    return vector_op(b, f"vector.broadcast {v} : {v.type} to {{}}", v.element, dims)


@move
def shape_cast(b, v):
    dims = [it for it in v.dims if it != UNIT or b.chance(0.3)]
    if len(dims) > 1 and b.chance(0.3):
        dims = b.shuffled(dims)
    elif len(dims) > 1 and b.chance(0.4) and not (dims[0].is_scalable and dims[1].is_scalable):
        dims[:2] = [Dim(dims[0].size * dims[1].size, dims[0].is_scalable or dims[1].is_scalable)]
    elif dims and dims[-1].size % 2 == 0 and b.chance(0.5):
        dims[-1:] = [Dim(2), dims[-1]._replace(size=dims[-1].size // 2)]
    for _ in range(b.pick(0, 0, 1, 2)):
        dims.insert(b.pick(0, b.rng.randint(0, len(dims))), UNIT)
    return vector_op(b, f"vector.shape_cast {v} : {v.type} to {{}}", v.element, dims)


@move
def transpose(b, v):
    order = b.shuffled(range(len(v.dims)))
    return vector_op(b, f"vector.transpose {v}, {order} : {v.type} to {{}}", v.element, [v.dims[it] for it in order])


@move
def bitcast(b, v):
    widths = {name: width for name, width in (INTEGERS | FLOATS).items() if name != "index"}
    if v.element not in widths or not v.dims:
        return None
    bits = v.dims[-1].size * widths[v.element]
    element = b.pick(*[name for name, width in widths.items() if bits % width == 0])
    dims = [*v.dims[:-1], v.dims[-1]._replace(size=bits // widths[element])]
    return vector_op(b, f"vector.bitcast {v} : {v.type} to {{}}", element, dims)


@move
def shuffle(b, v):
    if not v.is_fixed:
        return None
    other = v if b.chance(0.3) else any_vector(b, v.element, v.dims)
    size = v.shape[0] if v.dims else 1
    arbitrary = [b.rng.randrange(-1, 2 * size) for _ in range(b.pick(1, 2, 3))]
    mask = b.pick(arbitrary, arbitrary, [*range(size, 2 * size)], [it + at for it in range(size) for at in (0, size)])
    text = f"vector.shuffle {v}, {other} {mask} : {v.type}, {v.type}"
    return vector_op(b, text, v.element, [Dim(len(mask)), *v.dims[1:]])


@move
def interleave(b, v):
    *leading, last = v.dims or [UNIT]
    text = f"vector.interleave {v}, {any_vector(b, v.element, v.dims)} : {v.type} -> {{}}"
    return vector_op(b, text, v.element, [*leading, last._replace(size=2 * last.size)])


def _window(b, dims):
    sizes = [it.size if it.is_scalable or b.chance(0.35) else b.rng.randint(1, it.size) for it in dims]
    return [b.rng.randint(0, it.size - size) for it, size in zip(dims, sizes, strict=True)], sizes


@move
def strided_extract(b, v):
    if not v.dims:
        return None
    offsets, sizes = _window(b, v.dims[: b.pick(len(v.dims), b.rng.randint(1, len(v.dims)))])
    dims = [it._replace(size=size) for it, size in zip(v.dims, sizes, strict=False)] + [*v.dims[len(sizes) :]]
    attributes = f"{{offsets = {offsets}, sizes = {sizes}, strides = {[1] * len(sizes)}}}"

    def put_back(part):
        return _strided_insert(b, part, v, offsets + [0] * (len(dims) - len(offsets)))

    return vector_op(b, f"vector.extract_strided_slice {v} {attributes} : {v.type} to {{}}", v.element, dims, put_back)


def _strided_insert(b, part, dest, offsets):
    attributes = f"{{offsets = {offsets}, strides = {[1] * len(part.dims)}}}"
    text = f"vector.insert_strided_slice {part}, {dest} {attributes} : {part.type} into {{}}"
    return vector_op(
        b, text, dest.element, dest.dims, lambda it: b.pick(extract, strided_extract, strided_insert)(b, it)
    )


@move
def strided_insert(b, v):
    if not v.dims:
        return None
    offsets, sizes = _window(b, v.dims)
    dims = [it._replace(size=size) for it, size in zip(v.dims, sizes, strict=True)]
    return _strided_insert(b, any_vector(b, v.element, dims[len(dims) > 1 and b.chance(0.3) :]), v, offsets)


@move
def new_mask(b, v):
    return any_mask(b, v.dims)


@move
def compare_steps(b, v):
    dims = v.dims[:1] or [UNIT]
    steps, bound = vector_op(b, "vector.step : {}", "index", dims), str(b.rng.randint(-1, dims[0].size + 1))
    predicate = b.pick("ult", "ule", "ugt", "uge", "eq", "ne", "slt")
    return vector_op(
        b, f"arith.cmpi {predicate}, {steps}, {vector_constant(b, 'index', dims, bound)} : {steps.type}", "i1", dims
    )


@move
def arithmetic(b, v):
    other = any_vector(b, v.element, v.dims)
    if b.chance(0.3):
        mask = any_mask(b, v.dims)
        return vector_op(b, f"arith.select {mask}, {v}, {other} : {mask.type}, {{}}", v.element, v.dims)
    if v.element in FLOATS and b.chance(0.3):
        return vector_op(b, f"vector.fma {v}, {other}, {v} : {{}}", v.element, v.dims)
    name = b.pick("addf", "mulf", "maximumf") if v.element in FLOATS else b.pick("addi", "muli", "andi", "subi")
    return vector_op(b, f"arith.{name} {v}, {other} : {{}}", v.element, v.dims)


def _kind(b, element):
    return b.pick(*(FLOAT_KINDS if element in FLOATS else INTEGER_KINDS))


def _accumulator(b, element, dims):
    return any_vector(b, element, dims) if dims else operand(b, Type(element))


@move
def reduce(b, v):
    if len(v.dims) < 2 and b.chance(0.7):
        acc = f", {operand(b, Type(v.element))}" * b.chance(0.6)
        text = f"vector.reduction <{_kind(b, v.element)}>, {v}{acc} : {v.type} into {v.element}"
        return _result(b, masked(b, text, v.dims, v.element), v.element, ())
    if not v.dims:
        return None
    reduced = [at for at, it in enumerate(v.dims) if b.chance(0.7 if it.size == 1 else 0.25)]
    dims = [it for at, it in enumerate(v.dims) if at not in reduced]
    acc = _accumulator(b, v.element, dims)
    text = f"vector.multi_reduction <{_kind(b, v.element)}>, {v}, {acc} {reduced} : {v.type} to {{}}"
    return _result(b, masked(b, text, v.dims, "{}"), v.element, dims)


@move
def contract(b, v):
    if not v.dims or v.element == "i1":
        return None
    loops, dims = [f"d{at}" for at in range(len(v.dims))], v.dims[:-1]
    maps = listed(f"affine_map<({listed(loops)}) -> ({listed(it)})>" for it in (loops, loops[-1:], loops[:-1]))
    iterators = listed(['"parallel"'] * len(dims) + ['"reduction"'])
    traits = f"indexing_maps = [{maps}], iterator_types = [{iterators}], kind = #vector.kind<{_kind(b, v.element)}>"
    result, rhs = type_text(dims, v.element) if dims else v.element, any_vector(b, v.element, v.dims[-1:])
    acc = b.fresh("%v")
    b.write(f"{acc} = arith.constant {f'dense<{zero(v.element)}>' if dims else zero(v.element)} : {result}")
    text = f"vector.contract {{{traits}}} {v}, {rhs}, {acc} : {v.type}, {rhs.type} into {result}"
    b.write(f"{(product := b.fresh('%v'))} = {masked(b, text, v.dims, result)}")
    operands = listed(b.shuffled([product, _accumulator(b, v.element, dims)]))
    return _result(b, f"arith.add{'f' if v.element in FLOATS else 'i'} {operands} : {{}}", v.element, dims)
