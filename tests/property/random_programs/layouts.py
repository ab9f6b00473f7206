"""Packs, unpacks and slices, beside the ops that they move through or fold with."""

from .arith import binary
from .builder import FLOATS, INDEX, Builder, Type, listed, typed
from .linalg import Layout, convolve, matmul, pack, refill, transpose, unpack
from .operands import constant, destination, empty, from_index, index, mixed, operand
from .reshapes import collapse, expand
from .slices import Window, extract_slice, pad, window_in
from .steps import TENSOR, step


def _of_rank(b, value, ranks):
    """The value if it has one of those, or else a new one."""
    if value.type.rank in ranks and b.chance(0.5):
        return value
    return b.argument(b.tensor_type([b.pick(b.size(), 4, 6) for _ in range(b.pick(*ranks))], value.type.element))


def _layout(b, shape):
    """Most have only full tiles, and one in five has a single tile for each tiled dim."""
    layout = Layout(b, shape)
    if b.chance(0.3):
        layout.tiled, layout.order, layout.tiles = [len(shape) - 1], None, [b.pick(2, 3, 4)]
    if b.chance(0.2):
        layout.tiles = [mixed(b, max(shape[at] + b.pick(0, 0, 1, 2), 1)) for at in layout.tiled]
    elif b.chance(0.75):
        layout.tiles = [mixed(b, b.pick(*[it for it in (1, 2, 2, 3, 4) if shape[at] % it == 0])) for at in layout.tiled]
    return layout


def _packed(b, source):
    if source is None or not 0 < source.type.rank < 4:
        return source
    layout = _layout(b, source.type.shape)
    return pack(b, source, layout, make=b.pick(empty, empty, Builder.argument))


def _unpacked(b, like):
    """A new tensor of the same shape."""
    layout = _layout(b, like.type.shape)
    return unpack(b, b.argument(layout.packed_type(b, like.type)), layout, destination(b, like.type))


def _subscripts(b, sizes, loops):
    """The indices of an operand, and its shape. Now and then one is no loop of its own."""
    dims = [(f"d{at}", sizes[at]) for at in loops]
    if loops and 0 not in sizes and b.chance(0.15):
        first, second = b.pick(*loops), b.pick(*loops)
        odd = (
            ("0", 1),
            (f"d{first}", sizes[first]),
            (f"d{first} * 2 + d{second} + 1", 2 * sizes[first] + sizes[second] + 1),
        )
        dims.insert(b.rng.randint(0, len(dims)), b.pick(*odd, (f"{sizes[first]} - d{first}", sizes[first] + 1)))
    return [text for text, _ in dims], [size for _, size in dims]


def _generic(b, source):
    """It has one result. The source is its first input, or its init."""
    element, rank = source.type.element, source.type.rank
    own = b.pick(list, b.shuffled)(range(rank))
    sizes = [source.type.shape[own.index(at)] for at in range(rank)] + [b.size()] * b.chance(0.2)
    loops, is_init = list(range(len(sizes))), b.chance(0.1)
    kept = own if is_init else b.pick(list, b.shuffled)(b.some(loops, b.pick(1, 1, 0.7)))
    operands = [] if is_init else [(source, [f"d{at}" for at in own])]
    for its in [loops] * (len(loops) > rank) + [b.shuffled(b.some(loops, 0.8)) for _ in range(b.pick(0, 1, 1))]:
        indices, shape = _subscripts(b, sizes, its)
        operands.append((b.argument(b.tensor_type(shape, element)), indices))
    may_divide = len(operands) > (not is_init) and element not in (*FLOATS, "i1")
    indices, shape = ([f"d{at}" for at in own], None) if is_init else _subscripts(b, sizes, kept)
    init = source if is_init else b.pick(empty, operand)(b, b.tensor_type(shape, element))
    if operands and b.chance(0.1):
        operands.append(b.pick(*operands, (init, indices)))
    arguments = [b.value(Type(element)) for _ in range(len(operands) + 1)]
    with b.region(*arguments) as region:
        b.write(f"^bb0({listed(f'{it}: {element}' for it in arguments)}):")
        result, terms = arguments[0], arguments[1 : None if b.chance(0.5) else -1]
        if loops and b.chance(0.1):
            terms.append(from_index(b, b.op(f"linalg.index {b.pick(*loops)} : index", INDEX), element))
        for term in terms:
            result = b.op(f"arith.sub{'f' if element in FLOATS else 'i'} {result}, {typed(term)}", term.type)
        if may_divide and b.chance(0.3):
            odd = b.op(f"arith.ori {arguments[not is_init]}, {typed(constant(b, result.type, '1'))}", result.type)
            result = b.op(f"arith.{b.pick('divui', 'remui')} {result}, {typed(odd)}", result.type)
        b.write(f"linalg.yield {typed(binary(b, result) if b.chance(0.2) else result)}")
    domain = listed(f"d{at}" for at in loops)
    maps = listed(f"affine_map<({domain}) -> ({listed(it)})>" for _, it in [*operands, (init, indices)])
    iterators = listed('"parallel"' if at in kept else '"reduction"' for at in loops)
    inputs = f"ins({typed(*[value for value, _ in operands])}) " if operands else ""
    text = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} {inputs}outs({typed(init)})"
    return b.op(f"{text} {region} -> {init.type}", init.type)


def _pad_ends(b, source):
    return pad(b, source, padded_dims=b.some(range(source.type.rank), 0.4))


def _trim(b, source):
    if 0 in source.type.shape:
        return None
    sizes, rank = [mixed(b, max(size - b.pick(0, 0, 1), 1)) for size in source.type.shape], source.type.rank
    return extract_slice(b, source, Window([0] * rank, sizes, [1] * rank, []))


def _plain_slice(b, source):
    """Most have unit strides, and drop no dim."""
    window = window_in(b, source.type.shape)
    if b.chance(0.2):
        return extract_slice(b, source, window)
    sizes = [min(size, b.pick(size, b.size())) for size in source.type.shape]
    offsets = [
        b.rng.randint(0, max(whole - (size or 1), 0)) for whole, size in zip(source.type.shape, sizes, strict=True)
    ]
    offsets = [mixed(b, it) if whole else index(b, it) for it, whole in zip(offsets, source.type.shape, strict=True)]
    return extract_slice(b, source, Window(offsets, [mixed(b, it) for it in sizes], [1] * len(sizes), []))


@step(TENSOR, weight=2)
def pack_of_op(b, source):
    make = b.pick(_generic, _generic, _generic, pad, _pad_ends, collapse, expand, expand, transpose)
    made = make(b, _of_rank(b, source, {collapse: (2, 3, 4), expand: (1, 2)}.get(make, (1, 2, 3))))
    return _packed(b, made)


@step(TENSOR, weight=2)
def op_of_unpack(b, like):
    return b.pick(_generic, _generic, _generic, pad, _pad_ends, expand, transpose, _trim)(
        b, _unpacked(b, _of_rank(b, like, (1, 2, 3)))
    )


@step(TENSOR)
def transposed_tiles(b, plain):
    """Transposes the result of a pack, or the source of an unpack."""
    if not 0 < plain.type.rank < 4:
        return None
    layout = _layout(b, plain.type.shape)
    rank, packed = plain.type.rank, layout.packed_type(b, plain.type)
    order = b.shuffled(range(rank)) + b.shuffled(range(rank, packed.rank))
    if b.chance(0.5):
        return transpose(b, pack(b, plain, layout), b.pick(order, order, order, None))
    source = b.argument(packed.with_dims(packed.dims[order.index(at)] for at in range(packed.rank)))
    return unpack(b, transpose(b, source, order), layout, destination(b, plain.type))


@step(TENSOR)
def slice_of_op(b, source):
    made = b.pick(_generic, _generic, matmul, convolve, transpose, refill, pad, pad)(b, source)
    if made is None:
        return None
    b.scope.remove(made)  # Patterns that change a producer want it to have one use.
    return _plain_slice(b, made)


@step(TENSOR)
def generic_of_slice(b, source):
    return _generic(b, _plain_slice(b, source))


@step(TENSOR)
def product(b, like):
    shape = [b.size() for _ in range(b.pick(2, 2, 3))]
    return matmul(b, operand(b, b.tensor_type(shape, like.type.element)))
