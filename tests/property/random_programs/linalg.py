"""Structured ops, and packs."""

from math import prod

from .arith import binary
from .builder import FLOATS, INDEX, Type, listed, number_of, typed, types_of
from .operands import cast, destination, fill, from_index, mixed, operand, scalar_near
from .reshapes import collapse, concat, expand, extract
from .slices import Window, extract_slice, pad
from .steps import TENSOR, step


def _init(b, source, shape, make=destination):
    return make(b, b.tensor_type(shape, source.type.element))


def _like(b, source, dims):
    """A destination whose type shows the same sizes as `dims`."""
    return destination(b, source.type.with_dims(dims))


def _named(b, name, inputs, init, **facts):
    return b.op(f"linalg.{name} ins({typed(*inputs)}) outs({typed(init)}) -> {init.type}", init.type, **facts)


@step(TENSOR, weight=3)
def refill(b, init):
    filled = fill(b, init)
    filled.sequel = lambda it: b.pick(extract, collapse, expand, concat, pad, pack, copy, copy_into, transpose)(b, it)
    return filled


@step(TENSOR)
def copy(b, source):
    return _named(b, "copy", [source], source if b.chance(0.15) else _init(b, source, source.type.shape))


@step(TENSOR)
def copy_into(b, init):
    return _named(b, "copy", [_init(b, init, init.type.shape, operand)], init)


@step(TENSOR, weight=2)
def transpose(b, source, order=None):
    if not source.type.rank:
        return None
    order = order or b.shuffled(range(source.type.rank))
    init = _like(b, source, [source.type.dims[at] for at in order])
    text = f"linalg.transpose ins({typed(source)}) outs({typed(init)}) permutation = {order}"
    return b.op(text, init.type, sequel=lambda it: transpose(b, it))


@step(TENSOR, weight=2)
def broadcast(b, source):
    count, dims = b.pick(0, 1, 1, 1, 2), source.type.dims
    added = sorted(b.rng.sample(range(len(dims) + count), count))
    for at in added:
        dims.insert(at, b.dim())
    init = _like(b, source, dims)
    text = f"linalg.broadcast ins({typed(source)}) outs({typed(init)}) dimensions = {added}"
    return b.op(text, init.type, sequel=lambda it: b.pick(broadcast, transpose)(b, it))


@step(TENSOR)
def elementwise(b, source):
    if source.type.element == "index":
        return None
    name = b.pick("add", "mul", "max") if source.type.element == "i1" else b.pick("add", "sub", "mul", "max", "min")
    inputs = b.shuffled([source, _init(b, source, source.type.shape, operand)])
    return _named(b, name, inputs, _init(b, source, source.type.shape))


@step(TENSOR)
def matmul(b, lhs):
    shape = lhs.type.shape
    if not 1 <= len(shape) <= 3 or lhs.type.element == "index":
        return None
    columns = [b.size()] if len(shape) > 1 else []
    rhs = _init(b, lhs, (*shape[:-2], shape[-1], *columns), operand)
    init = _init(b, lhs, (*shape[:-1], *columns), operand)
    return _named(b, ["dot", "matmul", "batch_matmul"][len(shape) - 1], [lhs, rhs], init)


@step(TENSOR)
def convolve(b, image):
    if image.type.rank != 2 or 0 in image.type.shape or image.type.element == "index":
        return None
    window = [b.rng.randint(1, size) for size in image.type.shape]
    shape = [size - it + 1 for size, it in zip(image.type.shape, window, strict=True)]
    return _named(b, "conv_2d", [image, _init(b, image, window, operand)], _init(b, image, shape, operand))


@step(TENSOR)
def reduce(b, source):
    reduced = b.some(range(source.type.rank))
    if not reduced:
        return None
    init = operand(b, source.type.with_dims(it for at, it in enumerate(source.type.dims) if at not in reduced))
    element, total = (b.value(Type(source.type.element)) for _ in range(2))
    with b.region() as region:
        add = "addf" if source.type.element in FLOATS else "addi"
        b.write(f"linalg.yield {typed(b.op(f'arith.{add} {element}, {typed(total)}', total.type))}")
    arguments = f"({element}: {element.type}, {total}: {total.type})"
    return b.op(
        f"linalg.reduce ins({typed(source)}) outs({typed(init)}) dimensions = {reduced} {arguments} {region}", init.type
    )


@step(TENSOR, weight=3)
def generic(b, source, is_nested=False):
    """With `is_nested`, it stands in the body of another, or has one in its own."""
    shape, loops = source.type.shape, list(range(source.type.rank))
    is_plain = b.chance(0.5)
    kept = loops if is_plain else b.some(loops, 0.75)
    input_loops = [loops] + [loops if is_plain else b.shuffled(b.some(loops, 0.8)) for _ in range(b.pick(0, 0, 1, 2))]
    init_loops = [kept if is_plain else b.shuffled(kept) for _ in range(b.pick(1, 1, 1, 2))]
    others = [_init(b, source, [shape[at] for at in it], operand) for it in input_loops[1:] + init_loops]
    inputs, inits = [source, *others[: len(input_loops) - 1]], others[len(input_loops) - 1 :]
    arguments = [b.value(Type(source.type.element)) for _ in inputs + inits]
    with b.region(*arguments) as region:
        b.write(f"^bb0({listed(f'{it}: {it.type}' for it in arguments)}):")
        values = list(arguments)
        if loops and (is_nested or b.chance(0.3)):
            values.append(from_index(b, b.op(f"linalg.index {b.pick(0, *loops)} : index", INDEX), source.type.element))
        if is_nested and b.depth < 2:
            inner = generic(b, operand(b, b.tensor_type([b.pick(2, 3)], source.type.element)), is_nested=True)
            element = extract(b, inner)
            add = "addf" if source.type.element in FLOATS else "addi"
            values.append(b.op(f"arith.{add} {values[-1]}, {typed(element)}", element.type))
        for _ in range(b.pick(0, 0, 1) if is_nested else b.pick(0, 1, 1, 2)):
            values.append(binary(b, b.pick(values[-1], *values)))
        b.write(f"linalg.yield {typed(*[b.pick(values[-1], values[-1], values[0], *values) for _ in inits])}")
    maps = listed(f"affine_map<({_dims(loops)}) -> ({_dims(it)})>" for it in input_loops + init_loops)
    iterators = listed('"parallel"' if at in kept else '"reduction"' for at in loops)
    text = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} ins({typed(*inputs)})"
    return b.pick(*b.ops(f"{text} outs({typed(*inits)}) {region} -> ({types_of(inits)})", [it.type for it in inits]))


@step(TENSOR, weight=2)
def nested_generic(b, source):
    if not 1 < prod(source.type.shape) <= 12:
        source = b.argument(b.tensor_type([3], source.type.element))
    return generic(b, source, is_nested=True)


def _dims(loops):
    return listed(f"d{at}" for at in loops)


class Layout:
    def __init__(self, b, shape):
        self.tiled = b.shuffled(b.some(range(len(shape)), 0.6))[:2]
        self.order = b.pick(None, None, list(range(len(shape))), b.shuffled(range(len(shape))))
        divisors = [[it for it in (1, 2, 3, 4) if shape[at] % it == 0 or b.chance(0.2)] for at in self.tiled]
        self.tiles = [mixed(b, b.pick(*it, it[-1])) for it in divisors]

    def __str__(self):
        outer = f"outer_dims_perm = {self.order} " if self.order else ""
        return f"{outer}inner_dims_pos = {self.tiled} inner_tiles = [{listed(self.tiles)}]"

    def tile(self, at):
        return number_of(self.tiles[self.tiled.index(at)]) if at in self.tiled else 1

    def packed_type(self, b, plain):
        outer = [b.dim(-(-plain.shape[at] // self.tile(at))) for at in self.order or range(plain.rank)]
        return plain.with_dims(outer + [(number_of(it), isinstance(it, int)) for it in self.tiles])

    def has_partial_tile(self, shape):
        return any(shape[at] % self.tile(at) for at in self.tiled)

    def trimmed(self, b, shape):
        """A shape with as many tiles."""
        return [size - b.rng.randint(0, (size - 1) % self.tile(at)) if size else 0 for at, size in enumerate(shape)]


@step(TENSOR, weight=3)
def pack(b, source, layout=None, type_=None, make=destination):
    plain = source.type
    if not 0 < plain.rank < 4:
        return None
    layout = layout or Layout(b, plain.shape)
    is_padded = layout.has_partial_tile(plain.shape) or b.chance(0.2)
    padding = f"padding_value({typed(scalar_near(b, source))}) " if is_padded else ""
    dest = make(b, type_ or layout.packed_type(b, plain))

    def sequel(packed):
        shape = plain.shape if b.chance(0.7) else layout.trimmed(b, plain.shape)
        type_ = plain._replace(shape=tuple(shape)) if b.chance(0.8) else b.tensor_type(shape, plain.element)
        return unpack(b, cast(b, packed, dest.type), layout, destination(b, type_))

    text = f"linalg.pack {source} {padding}{layout} into {dest} : {plain} -> {dest.type}"
    return b.op(text, dest.type, sequel=sequel)


@step(TENSOR, weight=2)
def unpack_into(b, dest):
    if not 0 < dest.type.rank < 4:
        return None
    layout = Layout(b, dest.type.shape)
    return unpack(b, operand(b, layout.packed_type(b, dest.type)), layout, dest)


def unpack(b, source, layout, dest):
    def sequel(plain):
        if b.chance(0.6) or 0 in plain.type.shape:
            return pack(b, plain, layout, b.pick(source.type, source.type, None))
        sizes, rank = [mixed(b, it) for it in layout.trimmed(b, plain.type.shape)], plain.type.rank
        return extract_slice(b, plain, Window([0] * rank, sizes, [1] * rank, []))

    return b.op(f"linalg.unpack {source} {layout} into {dest} : {source.type} -> {dest.type}", dest.type, sequel=sequel)
