"""Tensor ops other than slices and pads."""

from itertools import pairwise
from math import prod

from .builder import FLOATS, INDEX, INTEGERS, Type, listed, typed
from .operands import cast, constant, destination, dim, fill, index, operand, scalar_near, size_entry
from .steps import TENSOR, step


def factors_of(b, size, count):
    if size == 0:
        return b.shuffled([0, *(b.size() for _ in range(count - 1))])
    factors = []
    for _ in range(count - 1):
        factors.append(b.pick(1, *[it for it in range(1, size + 1) if size % it == 0]))
        size //= factors[-1]
    return b.shuffled([*factors, size])


@step(TENSOR, weight=4)
def collapse(b, source, groups=None):
    dims = source.type.dims
    if groups is None:
        if len(dims) < 2 and b.chance(0.8):
            return None
        starts = [0, *b.some(range(1, len(dims)), 0.45), len(dims)]
        groups = [list(range(start, end)) for start, end in pairwise(starts)]
        groups = [] if not dims or (set(dims) == {(1, True)} and b.chance(0.4)) else groups
    type_ = source.type.with_dims(
        (prod(dims[at][0] for at in group), all(dims[at][1] for at in group)) for group in groups
    )

    def sequel(collapsed):
        return (
            b.pick(collapse, expand, expand, extract)(b, collapsed)
            if b.chance(0.75)
            else expand(b, collapsed, groups, dims)
        )

    return b.op(f"tensor.collapse_shape {source} {groups} : {source.type} into {type_}", type_, sequel=sequel)


@step(TENSOR, weight=4)
def expand(b, source, groups=None, dims=None):
    if groups is None:
        groups, dims = [], [] if source.type.rank else [(1, True)] * b.pick(1, 2)
        for size, is_static in source.type.dims:
            factors = factors_of(b, size, b.pick(1, 1, 2, 2, 3) if len(dims) < 4 else 1)
            groups.append(list(range(len(dims), len(dims) + len(factors))))
            dynamic = -1 if is_static else b.rng.randrange(len(factors))
            dims += [(it, at != dynamic and (is_static or b.chance(0.8))) for at, it in enumerate(factors)]
    type_ = source.type.with_dims(dims)
    static = tuple(all(type_.static[at] for at in group) for group in groups)
    source = cast(b, source, source.type._replace(static=static))
    sizes = listed(size_entry(b, *it) for it in dims)

    def sequel(expanded):
        return collapse(b, expanded, groups) if groups and b.chance(0.4) else b.pick(collapse, expand)(b, expanded)

    text = f"tensor.expand_shape {source} {groups} output_shape [{sizes}] : {source.type} into {type_}"
    return b.op(text, type_, sequel=sequel)


@step(TENSOR)
def reshape(b, source, shape=None):
    shape = shape or b.pick(source.type.shape, factors_of(b, prod(source.type.shape), b.pick(1, 2, 3)))
    if not shape:
        return None
    is_same = shape == source.type.shape and b.chance(0.7)
    sizes = [dim(b, source, at) if is_same else index(b, size) for at, size in enumerate(shape)]
    shape_type = Type("index", (len(shape),), (True,))
    packed = b.op(f"tensor.from_elements {listed(sizes)} : {shape_type}", shape_type)
    type_ = source.type if is_same else b.tensor_type(shape, source.type.element)
    text = f"tensor.reshape {source}({packed}) : ({source.type}, {shape_type}) -> {type_}"
    return b.op(text, type_, sequel=lambda it: reshape(b, it, b.pick(source.type.shape, None)))


@step(TENSOR, weight=3)
def recast(b, source):
    type_ = source.type._replace(static=tuple(b.chance(0.6) for _ in source.type.static))
    if b.chance(0.1):
        unranked = b.value(None)
        b.write(f"{unranked} = tensor.cast {typed(source)} to tensor<*x{type_.element}>")
        return b.op(f"tensor.cast {unranked} : tensor<*x{type_.element}> to {type_}", type_)
    return b.op(f"tensor.cast {typed(source)} to {type_}", type_, related=source.related)


@step(TENSOR)
def bitcast(b, source):
    widths = {name: width for name, width in (INTEGERS | FLOATS).items() if name != "index"}
    if source.type.element not in widths:
        return None
    element = b.pick(*[name for name, width in widths.items() if width == widths[source.type.element]])
    type_ = b.pick(source.type.of(element), b.tensor_type(source.type.shape, element))
    return b.op(f"tensor.bitcast {typed(source)} to {type_}", type_, sequel=lambda it: bitcast(b, it))


@step(TENSOR, weight=2)
def concat(b, source):
    shape, element = source.type.shape, source.type.element
    if not shape:
        return None
    at, inputs = b.rng.randrange(len(shape)), [source]
    for _ in range(b.pick(0, 1, 1, 1, 2)):
        type_ = b.tensor_type((*shape[:at], b.size(), *shape[at + 1 :]), element)
        is_fill = source.related and b.chance(0.8)
        inputs.append(fill(b, destination(b, type_), scalar_near(b, source)) if is_fill else operand(b, type_))
    type_ = b.tensor_type((*shape[:at], sum(it.type.shape[at] for it in inputs), *shape[at + 1 :]), element)
    inputs = b.shuffled(inputs)
    return b.op(f"tensor.concat dim({at}) {listed(inputs)} : ({listed(it.type for it in inputs)}) -> {type_}", type_)


def _position(b, tensor):
    return listed(index(b, b.rng.randrange(size)) for size in tensor.type.shape)


@step(TENSOR, weight=2)
def extract(b, source, position=None):
    if 0 in source.type.shape:
        return None
    position = position or _position(b, source)
    return b.op(f"tensor.extract {source}[{position}] : {source.type}", Type(source.type.element))


@step(TENSOR)
def insert(b, dest):
    if 0 in dest.type.shape:
        return None
    position = _position(b, dest)
    text = f"tensor.insert {scalar_near(b, dest)} into {dest}[{position}] : {dest.type}"
    return b.op(text, dest.type, sequel=lambda it: extract(b, it, b.pick(position, position, None)))


@step(TENSOR, weight=4)
def measure(b, source):
    dynamic = [at for at, is_static in enumerate(source.type.static) if not is_static or b.chance(0.2)]
    if dynamic:
        return dim(b, source, b.pick(*dynamic))
    return b.op(f"tensor.rank {typed(source)}", INDEX, number=source.type.rank) if b.chance(0.1) else None


@step(TENSOR)
def gather(b, source):
    if not source.type.shape or 0 in source.type.shape:
        return None
    at, count = b.rng.randrange(source.type.rank), b.pick(1, 2, 3)
    indices = constant(b, Type("index", (count, 1), (True, True)), str(b.rng.randrange(source.type.shape[at])))
    dims = source.type.dims
    type_ = source.type.with_dims([(count, True), *dims[:at], *b.pick([], [(1, True)]), *dims[at + 1 :]])
    return b.op(
        f"tensor.gather {source}[{indices}] gather_dims([{at}]) : ({source.type}, {indices.type}) -> {type_}", type_
    )


@step(TENSOR, weight=2)
def regroup(b, source):
    """Two reshapes that meet in a shape of their own."""
    first = collapse(b, expand(b, source) if source.type.rank < 3 else source)
    return first and b.pick(expand, expand, extract)(b, first)
