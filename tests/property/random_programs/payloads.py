"""Short chains of structured ops for a script to transform, with inputs that show any misplaced element."""

from math import prod

from . import forms, linalg
from .builder import FLOATS, INDEX, Builder, Type, listed, typed, types_of
from .operands import constant, destination, fill, from_index, index, operand
from .reshapes import collapse, expand
from .slices import extract_slice, pad

_MOST_ITERATIONS = 400

# The subscripts of the inputs and the output. A word such as `hH` is a window: its output loop, and its own.
_NAMED = {
    "matmul": "m k, k n, m n",
    "batch_matmul": "b m k, b k n, b m n",
    "batch_reduce_matmul": "b m k, b k n, m n",
    "matvec": "m k, k, m",
    "vecmat": "k, k n, n",
    "dot": "k, k, ",
    "add": "m n, m n, m n",
    "conv_1d": "wW, W, w",
    "conv_2d": "hH wW, H W, h w",
    "conv_1d_nwc_wcf": "n wW c, W c f, n w f",
    "conv_2d_nchw_fchw": "n c hH wW, f c H W, n f h w",
    "depthwise_conv_1d_nwc_wc": "n wW c, W c, n w c",
    "pooling_nwc_max": "n wW c, W, n w c",
    "pooling_nhwc_sum": "n hH wW c, H W, n h w c",
}


def _structured(b, head, inputs, inits, body=""):
    """Gives its results. On buffers it has none."""
    text = f"linalg.{head} ins({typed(*inputs)}) outs({typed(*inits)}) {body}"
    if b.has_buffers:
        return b.ops(text, [])
    return b.ops(f"{text} -> ({types_of(inits)})", [it.type for it in inits])


def _tensor(b, shape, source=None):
    """The source itself if it has that shape."""
    return source if source and source.type.shape == tuple(shape) else operand(b, b.tensor_type(shape))


def _init(b, shape, source, is_read):
    if b.has_buffers:
        return _tensor(b, shape)
    if not is_read:
        return destination(b, b.tensor_type(shape))
    if b.chance(0.3):
        return fill(b, destination(b, b.tensor_type(shape)))
    return _tensor(b, shape, source if b.chance(0.3) else None)


def named(b, source):
    fitting = [it for it, text in _NAMED.items() if not source or len(text.split(",")[0].split()) == source.type.rank]
    if not fitting:
        return []
    name = b.pick(*fitting)
    subscripts = [it.split() for it in _NAMED[name].split(",")]
    windows = [word for word in subscripts[0] if len(word) == 2]
    has_attributes = windows and name.count("_") > 1
    stride, dilation = [b.pick(1, 1, 2, 3) if has_attributes else 1 for _ in range(2)]
    sizes = {loop: b.size() for words in subscripts for word in words for loop in word}
    sizes |= {loop: b.pick(1, 2, 3) for loop in sizes if loop.isupper() or (len(sizes) > 4 and loop not in "hw")}
    sizes |= {output: sizes[output] or 1 for output, _ in windows}
    for word, size in zip(subscripts[0], source.type.shape, strict=True) if source else ():
        sizes[word] = size
        if word in windows:
            sizes[word[0]] = (size - 1 - (sizes[word[1]] - 1) * dilation) // stride + 1
    for word in windows:
        if sizes[word[0]] < 1:
            return []
        sizes.setdefault(word, (sizes[word[0]] - 1) * stride + (sizes[word[1]] - 1) * dilation + b.pick(1, 1, 2))
    if prod(size for loop, size in sizes.items() if len(loop) == 1) > _MOST_ITERATIONS:
        return []
    first, second, output = [[sizes[word] for word in words] for words in subscripts]
    type_ = f"vector<{len(windows)}xi64>"
    attributes = f" {{strides = dense<{stride}> : {type_}, dilations = dense<{dilation}> : {type_}}}"
    inputs = [_tensor(b, first, source), _tensor(b, second)]
    return _structured(b, name + attributes * bool(has_attributes), inputs, [_init(b, output, source, name != "add")])


def _odd_dim(b, sizes):
    """An index that is no plain loop, and the least size that it fits."""
    (first, size), (second, other) = [b.pick(*enumerate(sizes)) for _ in range(2)]
    factor = b.pick(2, 2, 3)
    return b.pick(
        (f"d{first} + d{second}", size + other - 1),
        (f"d{first} * {factor} + d{second}", (size - 1) * factor + other),
        (f"d{first} * {factor}", (size - 1) * factor + 1),
        (f"d{first} + {factor}", size + factor),
        (f"{size - 1} - d{first}", size),
        (f"d{first} floordiv {factor}", (size - 1) // factor + 1),
        (f"d{first} mod {factor}", factor),
        (f"{factor - 1}", factor),
    )


def _combined(b, total, term):
    if b.element in FLOATS:
        return b.op(f"arith.{b.pick('addf', 'addf', 'maximumf')} {total}, {typed(term)}", term.type)
    if b.chance(0.12):
        total = b.op(f"arith.muli {total}, {typed(constant(b, term.type, '3'))}", term.type)
    lhs, rhs = b.shuffled([total, term])
    name = b.pick("addi", "addi", "addi", "addi", "subi", "muli", "maxsi", "minui", "xori")
    return b.op(f"arith.{name} {lhs}, {typed(rhs)}", term.type)


def generic(b, source):
    """Some write an element twice or never, and the result of some depends on the order of their iterations."""
    sizes = [*source.type.shape] if source else []
    sizes += [b.size() for _ in range(b.pick(0, 0, 1) if sizes else b.pick(1, 2, 2, 3))]
    if prod(sizes) > _MOST_ITERATIONS:
        return []
    loops = range(len(sizes))
    parallel = b.some(loops, b.pick(1, 0.6))

    def plain(chosen):
        return [(f"d{at}", sizes[at]) for at in (chosen if b.chance(0.6) else b.shuffled(chosen))]

    def odd(access, rate=0.45):
        # The verifier refuses such an index where it can see that a loop has no trips.
        if sizes and (all(sizes) or b.dynamic_rate == 1) and b.chance(rate):
            text, size = _odd_dim(b, [it or 1 for it in sizes])
            access.insert(b.rng.randint(0, len(access)), (text, size + b.pick(0, 0, 1)))
        return access

    reads = [[(f"d{at}", size) for at, size in enumerate(source.type.shape)]] if source else []
    reads += [odd(plain(b.some(loops, 0.6))) for _ in range(b.pick(0, 1, 1) + (not source))]
    writes = [odd(plain(parallel), rate=0.08) for _ in range(b.pick(1, 1, 1, 2))]
    if {f"d{at}" for at in loops} - {text for access in reads + writes for text, _ in access}:
        reads.append(plain(loops))
    is_read = b.chance(0.9 if len(parallel) < len(sizes) else 0.3)
    inputs = [_tensor(b, [size for _, size in it], None if at else source) for at, it in enumerate(reads)]
    inits = [_init(b, [size for _, size in it], source, is_read) for it in writes]
    if alike := [it for it in inputs if it.type == inits[0].type and b.chance(0.3)]:
        inits[0] = alike[0]  # On buffers it then reads what it has written.

    scalar, kind = Type(b.element), "f" if b.element in FLOATS else "i"
    arguments = [b.value(scalar) for _ in inputs + inits]
    with b.region(*arguments) as body:
        b.write(f"^bb0({listed(f'{it}: {scalar}' for it in arguments)}):")
        term, *others = arguments[: len(inputs)]
        others += [from_index(b, b.op(f"linalg.index {at} : index", INDEX), b.element) for at in b.some(loops, 0.2)]
        for other in others:
            term = b.op(f"arith.{b.pick('add', 'sub', 'mul')}{kind} {term}, {typed(other)}", scalar)
        yielded = [_combined(b, it, term) if is_read else term for it in arguments[len(inputs) :]]
        b.write(f"linalg.yield {typed(*yielded)}")
    dims = listed(f"d{at}" for at in loops)
    maps = listed(f"affine_map<({dims}) -> ({listed(text for text, _ in it)})>" for it in reads + writes)
    iterators = listed('"parallel"' if at in parallel else '"reduction"' for at in loops)
    return _structured(b, f"generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}", inputs, inits, body)


def reread(b, source):
    """Reads the source through an index that is no plain loop, which a fused producer must follow."""
    if not source or not source.type.rank or not all(source.type.shape):
        return []
    sizes, dims = [*source.type.shape], [f"d{at}" for at in range(source.type.rank)]
    at = b.rng.randrange(len(sizes))
    loop, size, indices = dims[at], sizes[at], [*dims]
    indices[at], sizes[at] = b.pick(
        (f"{size - 1} - {loop}", size),
        (f"{loop} * 2", (size + 1) // 2),
        (f"{loop} floordiv 2", 2 * size),
        (f"{loop} + {size // 2}", size - size // 2),
    )
    maps = listed(f"affine_map<({listed(dims)}) -> ({listed(it)})>" for it in (indices, dims))
    iterators = listed(['"parallel"'] * len(dims))
    init, (element, old) = destination(b, b.tensor_type(sizes)), [b.value(Type(b.element)) for _ in range(2)]
    with b.region() as body:
        b.write(f"^bb0({element}: {b.element}, {old}: {b.element}):")
        b.write(f"linalg.yield {typed(element)}")
    head = f"generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}"
    return _structured(b, head, [source], [init], body)


def _of_one_result(take):
    def link(b, source):
        result = take(b, source or _tensor(b, [b.size() for _ in range(b.pick(1, 2, 2, 3))]))
        return [result] if result else []

    return link


_ON_BUFFERS = generic, generic, named
_MOVES = linalg.transpose, linalg.broadcast, linalg.copy, linalg.reduce, linalg.elementwise, fill
_RELAYOUTS = pad, linalg.pack, linalg.unpack_into
_SPELLED_OUT = forms.spelled_out_copy, forms.spelled_out_contraction
_ON_TENSORS = (*_ON_BUFFERS * 3, reread, reread, *map(_of_one_result, _MOVES + _RELAYOUTS * 2 + _SPELLED_OUT))
_VIEWS = extract_slice, extract_slice, collapse, expand  # Between two links.


def random_payload(seed):
    """A function's text and its arguments. Its last result, an op marked `tile_size`, is a small dynamic index."""
    b = Builder(seed, lies=False)
    b.sizes = [1, 2, 3, 4, 4, 5, 6, 6, 7, 8]
    if b.chance(0.08):
        b.sizes, b.dynamic_rate = [0, 1, 2, 3, 4], b.pick(b.dynamic_rate, 1)
    b.element, b.has_buffers = b.pick("i32", "i32", "i32", "i64", "i8", "f32"), b.chance(0.15)
    b.argument_rate = 1 if b.has_buffers or b.element in FLOATS else 0.85
    number = b.pick(1, 2, 3)
    text = f"arith.addi {b.argument(INDEX, number=number - 1)}, {index(b, 1)} {{tile_size}} : index"
    tile_size = b.op(text, INDEX)

    chain, returned, length = [], [], 1 if b.has_buffers else b.pick(1, 2, 2, 3)
    while len(chain) < length and not (b.has_buffers and "linalg." in b.lines[-1]):
        source = chain[-1] if chain else None
        if source and (source.type.rank > 4 or prod(source.type.shape) > _MOST_ITERATIONS):
            break
        if source and source.type.element != b.element:
            break
        if source and b.chance(0.12):
            source = b.pick(*_VIEWS)(b, source) or source
        if results := b.pick(*(_ON_BUFFERS if b.has_buffers else _ON_TENSORS))(b, source):
            chain.append(b.pick(*results))
            returned = [it for it in returned if b.chance(0.25)] + results
    returned.append(tile_size)
    b.write(f"return {typed(*returned)}")
    signature = listed(f"{it}: {it.type}" for it in b.arguments)
    text = "\n".join([f"func.func @seed{seed}({signature}) -> ({types_of(returned)}) {{", *b.lines, "}\n"])
    return text.replace("tensor<", "memref<") if b.has_buffers else text, b.arguments
