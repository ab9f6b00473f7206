"""Generics that are a named op, exactly or nearly, and structured ops with loops that run once."""

from .builder import FLOATS, INDEX, Type, listed, typed
from .operands import constant, from_index, operand
from .steps import TENSOR, step

# A loop is a letter, and an operand has a sum of them for each dim: `2w+x` is 2 * w + x. The output comes last.
WINDOWED = {
    "wx": ("{s}w+{d}x", "x", "w"),
    "nwfxc": ("n {s}w+{d}x c", "x c f", "n w f"),
    "nfwcx": ("n c {s}w+{d}x", "f c x", "n f w"),
    "nwcx": ("n {s}w+{d}x c", "x c", "n w c"),
    "ncwx": ("n c {s}w+{d}x", "x", "n c w"),
}
WIDER = {"i8": "i32", "i16": "i64", "f16": "f32", "i32": "f64"}


def _terms(index):
    return [(int(term[:-1] or 1), term[-1]) for term in index.split("+") if term != "0"]


def _tensor(b, subscript, sizes, element, source=None):
    """A dim that no loop has to itself may be longer than it needs to be."""
    shape = []
    for index in subscript.split():
        last = sum(factor * max(sizes[loop] - 1, 0) for factor, loop in _terms(index))
        shape.append(sizes[index] if index in sizes else last + b.pick(1, 1, 1, 2))
    if source and source.type[:2] == (element, tuple(shape)):
        return source
    return operand(b, b.tensor_type(shape, element))


def _generic(b, loops, subscripts, operands, body, reductions=None):
    """`body` takes the arguments, and gives the value to yield."""
    *inputs, init = operands
    arguments = [b.value(Type(it.type.element)) for it in operands]
    with b.region(*arguments) as region:
        b.write(f"^bb0({listed(f'{it}: {it.type}' for it in arguments)}):")
        b.write(f"linalg.yield {typed(body(*arguments))}")

    def map_of(subscript):
        results = [" + ".join(f"{loop} * {factor}" for factor, loop in _terms(it)) or "0" for it in subscript.split()]
        return f"affine_map<({listed(loops)}) -> ({listed(results)})>"

    reductions = [it for it in loops if it not in subscripts[-1]] if reductions is None else reductions
    iterators = listed('"reduction"' if loop in reductions else '"parallel"' for loop in loops)
    text = f"linalg.generic {{indexing_maps = [{listed(map(map_of, subscripts))}], iterator_types = [{iterators}]}}"
    ins = f" ins({typed(*inputs)})" if inputs else ""
    return b.op(f"{text}{ins} outs({typed(init)}) {region} -> {init.type}", init.type)


def _apply(b, name, lhs, rhs):
    spellings = {"max": ("maximumf", "maxsi"), "div": ("divf", "xori")}.get(name, (name + "f", name + "i"))
    return b.op(f"arith.{spellings[lhs.type.element not in FLOATS]} {lhs}, {typed(rhs)}", lhs.type)


def _widen(b, value, element, sign):
    if value.type.element == element:
        return value
    name = "extf" if value.type.element in FLOATS else f"{sign}itofp" if element in FLOATS else f"ext{sign}i"
    return b.op(f"arith.{name} {typed(value)} to {element}", Type(element))


def _multiply_add(b, lhs, rhs, total):
    sign = b.pick("s", "u")
    lhs, rhs = [_widen(b, it, total.type.element, b.pick(sign, sign, sign, "s")) for it in (lhs, rhs)]
    if b.chance(0.15):
        return _apply(b, b.pick("add", "max", "max", "sub"), *b.shuffled([total, lhs]))
    product = _apply(b, "mul", *b.shuffled([lhs, lhs if b.chance(0.05) else rhs]))
    total = _apply(b, "add", total, total) if b.chance(0.05) else total
    return _apply(b, "sub" if b.chance(0.05) else "add", *b.shuffled([total, product]))


def _loops_over(source):
    loops = "ijklm"[: source.type.rank]
    return loops, dict(zip(loops, source.type.shape, strict=True))


def _result_element(b, source):
    return b.pick(source.type.element, WIDER.get(source.type.element, source.type.element))


@step(TENSOR, weight=2)
def spelled_out_copy(b, source):
    """Or a transpose, a broadcast or a fill, of which some write a diagonal only."""
    loops, sizes = _loops_over(source)
    element, read = source.type.element, " ".join(loops)
    if b.chance(0.35):
        written = b.shuffled([*loops, *b.some([*loops[:1], "0"], 0.2)])
        init, scalar = _tensor(b, " ".join(written), sizes, element, source), constant(b, Type(element))
        if b.chance(0.3):
            return _generic(b, loops, [" ".join(written)], [init], lambda _: scalar)
        return _generic(b, loops, ["", " ".join(written)], [scalar, init], lambda value, _: value)
    if b.chance(0.5):
        loops, sizes["n"] = loops + "n", b.size()
    loops = b.shuffled(loops) if b.chance(0.6) else loops
    written = " ".join(b.shuffled(loops) if b.chance(0.15) else loops)
    operands = [source, _tensor(b, written, sizes, element)]
    return _generic(b, loops, [read, written], operands, lambda value, old: old if b.chance(0.1) else value)


@step(TENSOR, weight=2)
def spelled_out_pointwise(b, source):
    loops, sizes = _loops_over(source)
    element, whole = source.type.element, " ".join(loops)
    if element in FLOATS and b.chance(0.15):
        operands = [source, _tensor(b, whole, sizes, element)]
        return _generic(
            b, loops, [whole] * 2, operands, lambda *its: b.op(f"math.exp {typed(b.pick(*its))}", its[0].type)
        )
    read = whole if b.chance(0.5) else " ".join(b.shuffled(b.some(loops, 0.7)))
    other = _tensor(b, read, sizes, element) if read or b.chance(0.5) else operand(b, Type(element))

    def body(*arguments):
        operands = b.shuffled(arguments[:2]) if b.chance(0.8) else b.rng.choices(arguments, k=2)
        return _apply(b, b.pick("add", "sub", "mul", "div"), *operands)

    return _generic(b, loops, [whole, read, whole], [source, other, _tensor(b, whole, sizes, element)], body)


@step(TENSOR, weight=2)
def spelled_out_contraction(b, source):
    """A matrix product, a convolution or a pooling."""
    if b.chance(0.5):
        batch = b.pick("", "", "b")
        loops = batch + b.pick("mnk", "mnk", "".join(b.shuffled("mnk")))
        subscripts = [" ".join(batch + (it[::-1] if b.chance(0.2) else it)) for it in ("mk", "kn", "mn")]
    else:
        loops = b.pick(*WINDOWED)
        subscripts = [it.format(s=b.pick(1, 1, 2), d=b.pick(1, 1, 2)) for it in WINDOWED[loops]]
    sizes = {loop: b.pick(1, 2, 2, 3) for loop in loops}
    elements = source.type.element, source.type.element, _result_element(b, source)
    operands = [_tensor(b, it, sizes, element, source) for it, element in zip(subscripts, elements, strict=True)]
    return _generic(b, loops, subscripts, operands, lambda *arguments: _multiply_add(b, *arguments))


@step(TENSOR, weight=3)
def unit_loops(b, source):
    """Its body reads the init, which it may write in part only, or more than once."""
    loops, sizes = _loops_over(source)
    sizes["u"] = 1
    read = [it if size != 1 or b.chance(0.7) else "0" for it, size in zip(loops, source.type.shape, strict=True)]
    loops = b.shuffled([*[it for it in read if it != "0"], "u"])
    other = b.shuffled([f"{it}+u" if it != "u" and b.chance(0.3) else it for it in b.some(loops, 0.7) if sizes[it]])
    written = b.shuffled([*b.some(loops, 0.85), *b.some([loops[0], "0"], 0.12)])
    other += ["u"] * ("u" not in other)
    subscripts = [" ".join(it) for it in (read, other, written)]
    element = source.type.element
    operands = [source, *[_tensor(b, it, sizes, element) for it in subscripts[1:]]]
    if b.chance(0.5):
        subscripts[:2], operands[:2] = subscripts[1::-1], operands[1::-1]

    def body(first, second, old):
        if b.chance(0.4):
            second = from_index(b, b.op(f"linalg.index {b.rng.randrange(len(loops))} : index", INDEX), element)
        return _apply(b, "add", _apply(b, "sub", first, second), old if b.chance(0.7) else first)

    return _generic(b, loops, subscripts, operands, body)


@step(TENSOR, weight=2)
def thin_named_op(b, source):
    """A matrix product or a depthwise convolution, many of whose sizes are 1."""
    element, attributes = source.type.element, ""
    if element == "index":
        return None
    name, *subscripts = b.pick(
        ("batch_matmul", "b m k", "b k n", "b m n"),
        ("matmul", "m k", "k n", "m n"),
        ("batch_matvec", "b m k", "b k", "b m"),
        ("batch_vecmat", "b k", "b k n", "b n"),
        *[("depthwise_conv_2d_nhwc_hwcm", "b 2h+x w+y c", "x y c m", "b h w c m")] * 2,
    )
    if name.endswith("matmul") and b.chance(0.3):
        attributes = " {cast = #linalg.type_fn<cast_unsigned>}"
    elif name.startswith("depthwise"):
        attributes = " {strides = dense<[2, 1]> : tensor<2xi64>}"
    sizes = {loop: b.pick(1, 1, 2) for loop in "bmnkhwxyc"}
    *inputs, init = [
        _tensor(b, it, sizes, element, source)
        for it, element in zip(subscripts, (element, element, _result_element(b, source)), strict=True)
    ]
    return b.op(f"linalg.{name}{attributes} ins({typed(*inputs)}) outs({typed(init)}) -> {init.type}", init.type)
